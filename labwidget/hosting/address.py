"""Where a server listens, the address that its links have, and which pages may connect to it."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from ..core.errors import LabError
from ..core.wording import short_repr

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"


@dataclass(frozen=True)
class Address:
    """`host` is an address of this computer, or "lan" for all. `url` is that of a proxy."""

    host: str
    url: str | None

    def __post_init__(self) -> None:
        if not isinstance(self.host, str) or not self.host:
            raise LabError(
                f'host is "{LOOPBACK}", "lan" or an address, not {short_repr(self.host)}.'
            )
        if self.url is not None:
            try:
                parts = urlsplit(self.url) if isinstance(self.url, str) else None
            except ValueError:
                parts = None
            fits = parts and parts.scheme in ("http", "https") and parts.hostname
            if not fits or "?" in self.url or "#" in self.url:
                raise LabError(
                    f"url is like https://example.org/maze/, not {short_repr(self.url)}."
                )

    @property
    def interface(self) -> str:
        return _EVERY_INTERFACE if self.host == "lan" else self.host

    def link(self, port: int) -> str:
        if self.url:
            return self.url.rstrip("/") + "/"
        name = lan_address() if self.interface in (_EVERY_INTERFACE, "::") else self.host
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/"

    def reach(self, port: int) -> str:
        """Say who can reach the server."""
        if self.url:
            return f"Anyone who can reach {self.link(port)} can open it, by a proxy to port {port}."
        if self.host == "localhost" or (
            _is_ip(self.host) and ipaddress.ip_address(self.host).is_loopback
        ):
            return "Only this computer can reach it."
        return (
            "Anyone on this computer's networks can open its page, and can listen in, since it is "
            "not encrypted. Use it only on a network that you trust."
        )

    def admits(self, origin: str | None, host: str | None) -> bool:
        """Is this WebSocket opened by our own page?

        Another site could point a name of its own at this computer. So a page that came straight
        from this server must have come by number, or by the computer's own name.
        """
        if self.url and origin == _origin_of(self.url):
            return True
        if not host or origin != f"http://{host}":
            return False
        name = host.rpartition(":")[0] if host.rfind(":") > host.rfind("]") else host
        own = socket.gethostname().lower()
        names = ("localhost", self.host.lower(), own, f"{own}.local")
        return _is_ip(name.strip("[]")) or name.lower() in names


def _origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def lan_address() -> str:
    """Return the address by which this computer reaches others. Nothing is sent to find it."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # an address that is reserved for examples
        except OSError:
            raise LabError(
                "This computer has no route to a network. Connect it, or give its address as url."
            ) from None
        return str(probe.getsockname()[0])
