"""The formats that the full log is saved in."""

from typing import Final

from tabletop_assistant.reports.report import Report

FORMATS: Final = {
    ".pdf": "PDF",
    ".html": "Web page",
    ".md": "Markdown",
    ".csv": "Spreadsheet",
    ".json": "JSON",
}


def as_text_file(report: Report, suffix: str) -> bytes:
    """Any format but PDF, which needs Qt. Each loads only what it uses."""
    if suffix in (".csv", ".json"):
        from tabletop_assistant.reports.records import as_csv, as_json

        text = as_csv(report) if suffix == ".csv" else as_json(report)
    else:
        from tabletop_assistant.reports.markdown import as_markdown
        from tabletop_assistant.reports.turn_log import full_log
        from tabletop_assistant.reports.web_page import as_html

        text = (as_html if suffix == ".html" else as_markdown)(full_log(report))
    return text.encode("utf-8", "replace")
