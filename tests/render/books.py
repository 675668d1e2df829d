"""Reading a PDF back."""

import re

import pypdfium2


def pages(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def section(pdf, heading):
    return " ".join(page for page in pages(pdf) if page.startswith(heading))


def answer_titles(pdf):
    return re.findall(r"\d+\. (\w+)", section(pdf, "Answers"))


def puzzles_on_each_page(pdf):
    return [count for page in pages(pdf) if (count := len(re.findall("[★☆]{5}", page)))]
