"""One campaign, whole, as one file.

`shapes` is the format, `writing` exports, `unpacking` checks a file and `reading` imports it.
"""
