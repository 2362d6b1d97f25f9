"""Runs axe-core on a page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "client_js/node_modules/axe-core/axe.min.js"

_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.target} ${node.failureSummary}`));
}"""


async def expect_accessible(page):
    # A script tag would be refused by the content security policy.
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text() + ";0")
    faults = await page.evaluate(_FAULTS)
    assert not faults, "\n".join(faults)
