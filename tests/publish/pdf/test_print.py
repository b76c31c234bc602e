"""The book as one PDF."""

from pypdf import PdfReader

from svmcourse.publish._browser import print_pdf, printable

from ..sample import ROOT


def test_a_short_table_is_not_split_between_pages(browser, tmp_path):
    css = (ROOT / "svmcourse/publish/pdf/print.css").read_text(encoding="utf-8")
    rows = "".join(f'<tr style="height: 10mm"><td>row{n}</td></tr>' for n in range(10))
    html = (
        f'<style>{css} @page {{ size: a4; }}</style><p style="height: 200mm">top</p><table>{rows}'
    )
    with printable(html, tmp_path) as page:
        print_pdf(page, tmp_path / "table.pdf")
    pages = PdfReader(tmp_path / "table.pdf").pages
    assert [page.extract_text().count("row") for page in pages] == [0, 10]


def test_the_book(browser, command, tmp_path):
    assert command("pdf", "--out", tmp_path / "the book.pdf", "--paper", "letter") == 0
    reader = PdfReader(tmp_path / "the book.pdf")
    assert (reader.pages[0].mediabox.width, reader.pages[0].mediabox.height) == (612, 792)
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    whole = " ".join(texts)
    # The ends of a long line of code and of a wide formula, a solution, a quiz and its answer.
    quiz = ("Is w unique? A. Never B. Always", "B. By strict convexity.")
    for words in ("LINEEND", "ж", "THE SOLUTION", *quiz):
        assert words in whole
    assert "Welcome." not in whole

    front, part, (six, six_sections, eight, eight_sections) = reader.outline
    assert [mark.title for mark in (front, part, six)] == [
        "Front",
        "Margins",
        "6. The widest corridor",
    ]
    for mark in (six, *six_sections, eight, *eight_sections):
        index = reader.get_destination_page_number(mark)
        assert mark.title in texts[index]
        assert f"{mark.title} {index + 1}" in texts[1]
    links = [note.get_object()["/Dest"] for note in reader.pages[-1].annotations]
    assert links == ["/page1-theorem-6-1"]


def test_a_chapter_alone_does_not_replace_the_book(browser, command, tmp_path):
    assert command("pdf", "8", "--out", tmp_path) == 0
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["book-08.pdf"]
