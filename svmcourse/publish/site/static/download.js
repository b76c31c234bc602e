// From the disk, a browser ignores `download` and shows the notebook as text, unless the link
// holds the content itself.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[download][data-content]")) {
    link.setAttribute("href", `data:application/x-ipynb+json;base64,${link.getAttribute("data-content")}`);
  }
}
