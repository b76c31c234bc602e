"""Our list of TeX commands is that of the MathJax that we ship. Run this file to renew the list."""

from pathlib import Path

from svmcourse.publish._assets import mathjax_script, mathjax_settings
from svmcourse.publish._browser import launch
from svmcourse.publish.markdown import tex

ASK = r"""async () => {
    await MathJax.startup.promise;
    const maths = MathJax.startup.input[0].parseOptions;
    const keys = (options, kind) => [...options.handlers.get(kind)._configuration]
        .flatMap(({item}) => item.map instanceof Map ? [...item.map.keys()] : []);
    const text = maths.packageData.get("textmacros").parseOptions;
    return [
        ...[maths, text].flatMap((options) => keys(options, "macro")).map((name) => `\\${name}`),
        ...keys(maths, "delimiter"),
    ].filter((name) => /^\\[a-z]+$/i.test(name))
        .concat(keys(maths, "environment").map((name) => `{${name}}`));
}"""


def commands(browser):
    with browser.new_page() as page:
        page.add_script_tag(content=mathjax_settings())
        page.add_script_tag(path=mathjax_script())
        return set(page.evaluate(ASK))


def test_the_list_is_current(browser):
    assert commands(browser) == tex.mathjax_commands() > {"\\frac", "\\lVert", "{align*}"}


if __name__ == "__main__":
    with launch() as running:
        names = " ".join(sorted(commands(running)))
    Path(tex.__file__).with_name("mathjax.txt").write_text(f"{names}\n", encoding="utf-8")
