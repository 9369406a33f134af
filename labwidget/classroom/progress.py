"""A progress bar in plain text, which suits a terminal and every notebook host."""

_WIDTH = 30


def show_progress(label: str, done: int, total: int) -> None:
    filled = _WIDTH * done // total
    print(
        f"\r{label} [{'#' * filled:.<{_WIDTH}}] {done}/{total}",
        end="\n" * (done == total),
        flush=True,
    )
