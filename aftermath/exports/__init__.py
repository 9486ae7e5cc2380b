"""A campaign's data as files: the whole export, spreadsheets, the report and the chronicle."""
