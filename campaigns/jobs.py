def start_runner() -> None:
    """Run due jobs on a thread of this process."""
