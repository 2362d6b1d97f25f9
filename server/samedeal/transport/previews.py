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
"""Makes a preview from the parameters in a page's path. None selects the site's general preview."""

SITE: Final = Preview("Same Deal", "Race your friends at solitaire. Everyone gets the same cards.")


def always(preview: Preview) -> Describe:
    """A fixed preview. It looks nothing up, so it cannot reveal whether a guessed link exists."""

    async def describe(_: Mapping[str, str]) -> Preview:
        return preview

    return describe
