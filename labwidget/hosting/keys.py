"""The tokens that hold a room's roles."""

import secrets
from dataclasses import dataclass, field

MASTER, OWNER, WATCH = "master", "owner", "watch"  # The other roles are the seats, as "0" or "1".


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Keys:
    """A device has one token, which may hold several roles. A role has one token."""

    tokens: dict[str, str] = field(default_factory=lambda: {WATCH: new_token()})
    claimed: list[str] = field(default_factory=list)  # the roles whose token a device has shown
    changes: int = 0

    def roles_of(self, token: str) -> list[str]:
        given = token.encode(errors="replace")
        pairs = list(self.tokens.items())
        return [role for role, own in pairs if secrets.compare_digest(own.encode(), given)]

    def issue(self, role: str, token: str | None = None) -> None:
        """Give a role to a device's token, or to a new one. Whoever held the role loses it."""
        self.withdraw(role)
        self.tokens[role] = token or new_token()
        self.claimed += [role] * bool(token)

    def withdraw(self, role: str) -> None:
        self.tokens.pop(role, None)
        self.claimed = [each for each in self.claimed if each != role]
        self.changes += 1

    def claim(self, token: str) -> None:
        if fresh := [role for role in self.roles_of(token) if role not in (*self.claimed, WATCH)]:
            self.claimed += fresh
            self.changes += 1
