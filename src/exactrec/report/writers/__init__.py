"""The formats that a document is written in. Each module imports its libraries, so import only the one in hand."""

EXTENSIONS = (".md", ".tex", ".html", ".docx", ".pdf")
