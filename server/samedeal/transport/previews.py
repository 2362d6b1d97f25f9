"""What a link shows in a chat app. Whoever has the link can fetch it, so it must hold nothing private."""

import html
from collections.abc import Awaitable, Callable, Mapping
from typing import Final, NamedTuple, TypeAlias


class Preview(NamedTuple):
    title: str
    description: str

    def tags(self, public_url: str | None, path: str) -> bytes:
        """Open Graph. The page and the image need whole addresses, which only `--public-url` gives."""
        fields = {"site_name": "Same Deal", **self._asdict()}
        if public_url:
            fields["url"] = public_url + path
            fields["image"] = f"{public_url}/icon-512.png"
        tags = (f'<meta property="og:{name}" content="{html.escape(text)}">' for name, text in fields.items())
        return "".join(tags).encode()


Describe: TypeAlias = Callable[[Mapping[str, str]], Awaitable[Preview | None]]
"""Given the names in a page's path. None leaves the site's own preview."""

SITE: Final = Preview("Same Deal", "Race your friends at solitaire. Everyone gets the same cards.")


def always(preview: Preview) -> Describe:
    """Looks nothing up, so it cannot confirm a guess at an address."""

    async def describe(_: Mapping[str, str]) -> Preview:
        return preview

    return describe
