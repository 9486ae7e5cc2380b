"""The installable app, and the pages that it saves on a phone."""
