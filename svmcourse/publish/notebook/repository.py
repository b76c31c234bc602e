"""The repository that ``_config.yml`` may name, and the addresses that follow from it."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from ..._utils.errors import CourseError
from ..._utils.words import tr
from ..course import Course

#: The branch to which the Pages workflow pushes the site, student notebooks included.
SITE_BRANCH = "gh-pages"
#: What the chapters import beside the library and its dependencies.
CHAPTER_PACKAGES = ("pandas", "scikit-image")
#: Binder's own default is too old for the library.
_BINDER_PYTHON = "3.12"
_SET_UP = """\
# {purpose}
import sys
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

if any(Path().glob("svmcourse*")):  # {caution}
    sys.path.sort(key=lambda folder: Path(folder).resolve() == Path().resolve())
if not any(distributions(name="svmcourse")):
    %pip install --quiet "{requirement}" {packages}
    for name in [name for name in sys.modules if name.split(".")[0] == "svmcourse"]:
        del sys.modules[name]
if find_spec("google") and find_spec("google.colab"):
    from google.colab import output

    output.enable_custom_widget_manager()"""


@dataclass(frozen=True)
class Repository:
    """Where an edition's source is kept, and whether its site has the notebook in hand."""

    url: str
    branch: str
    has_notebook: bool = True

    @property
    def requirement(self) -> str:
        """What pip needs to install the library from there."""
        return f"svmcourse @ git+{self.url}@{self.branch}"

    @property
    def set_up_cell(self) -> str:
        """The first cell of a student notebook."""
        return _SET_UP.format(
            purpose=tr("This installs the course's library where it is missing, as on Colab."),
            caution=tr("A left-over copy here must not hide the installed one."),
            requirement=self.requirement,
            packages=" ".join(CHAPTER_PACKAGES),
        )

    @property
    def binder_files(self) -> dict[str, str]:
        """What the site's folder ``binder`` holds."""
        return {
            "requirements.txt": "\n".join([self.requirement, *CHAPTER_PACKAGES, ""]),
            "runtime.txt": f"python-{_BINDER_PYTHON}\n",
        }

    @property
    def student_folder(self) -> str | None:
        """The address of the files beside the student notebooks, where Colab can open those."""
        parts = urlsplit(self.url)
        folder = f"https://raw.githubusercontent.com{parts.path}/{SITE_BRANCH}/notebooks"
        return folder if self.has_notebook and parts.hostname == "github.com" else None

    def launchers(self, stem: str) -> dict[str, str]:
        """The addresses that open a student notebook, by service. Colab reads only GitHub."""
        parts, notebook = urlsplit(self.url), quote(f"notebooks/{stem}.ipynb")
        opening = f"{SITE_BRANCH}?urlpath=lab/tree/{notebook}"
        if parts.hostname != "github.com":
            return {"Binder": f"https://mybinder.org/v2/git/{quote(self.url, safe='')}/{opening}"}
        colab = f"https://colab.research.google.com/github{parts.path}/blob/{SITE_BRANCH}"
        return {
            "Colab": f"{colab}/{notebook}",
            "Binder": f"https://mybinder.org/v2/gh{parts.path}/{opening}",
        }


def configured_repository(course: Course) -> Repository | None:
    """The course's repository, or None until ``repository.url`` is set."""
    settings = course.config.get("repository") or {}
    if not isinstance(settings, dict):
        raise CourseError("_config.yml: give the address as 'url:' on a line below 'repository:'.")
    url = str(settings.get("url") or "").strip().rstrip("/").removesuffix(".git")
    if not url:
        return None
    if not re.fullmatch(r"https?://[\w.:-]+(/[\w.~%-]+)+", url):
        raise CourseError(
            f'_config.yml: repository.url is "{url}". Give the web address of the repository, '
            "in the form https://github.com/OWNER/NAME."
        )
    return Repository(url, str(settings.get("branch") or "main"))


def site_address(course: Course) -> str | None:
    """Where the site is: at ``html.baseurl``, or else on the Pages of its GitHub repository."""
    settings = course.config.get("html")
    given = settings.get("baseurl") if isinstance(settings, dict) else None
    if address := str(given or "").strip():
        if not re.fullmatch(r"https?://[^\s()<>?#]+", address):
            raise CourseError(
                f'_config.yml: html.baseurl is "{address}". Give the web address of the site, in '
                "the form https://HOST/FOLDER."
            )
        return address.rstrip("/")
    repository = configured_repository(course)
    if not repository or (parts := urlsplit(repository.url)).hostname != "github.com":
        return None
    owner, _, name = parts.path.strip("/").partition("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}" if name.lower() == host else f"https://{host}/{name}"
