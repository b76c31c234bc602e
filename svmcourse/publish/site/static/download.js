// A chapter's notebook is saved from the content that its link holds, for two reasons. From the
// disk, a browser ignores `download` and shows the notebook as text. And a site that was built
// without its address learns only now where the notebook's links to the solutions must lead.
for (const link of document.querySelectorAll("a[download][data-content]")) {
  const isOnDisk = location.protocol === "file:";
  const built = atob(link.getAttribute("data-content") ?? "");
  const placed = built.replace(/\[([^[\]]+)\]\(\.\.\/chapters\/[^#)]+(#solution-[\w-]+)\)/g, (_, words, id) => {
    const address = new URL(location.pathname + id, location.href).href;
    // Jupyter follows no link to a file, so the student gets an address to paste.
    return isOnDisk ? `${words} \`${address}\`` : `[${words}](<${address}>)`;
  });
  if (isOnDisk || placed !== built) {
    link.setAttribute("href", `data:application/x-ipynb+json;base64,${btoa(placed)}`);
  }
}
