"""Every page of the client: its address, and an element that is there only once its content is.

`evening.py` gives the values of the {names}.
"""

PAGES = {
    "": ".home-open .room-member",
    "r/{lobby}": ".lobby-starter",
    "r/{racing}": ".table[data-state=playing] .card.up",
    "r/{racing_without_me}/watch": ".watch-grid .card",
    "r/{finished}": ".results-places",
    "w/{watch_key}": ".watch-grid .card",
    "w/{watch_key}?overlay": ".overlay .track",
    "r/{lobby}/tv": ".tv-invite .qr",
    "w/{watch_key}/tv": ".tv-stage .card",
    "me": "main input",
    "ghost/{race}/0": "main .panel .button.primary",
    "leaderboards": ".ranking-name",
    "daily": ".daily-attempt",
    "p/{player}": ".career-totals",
    "race/{race}": ".replay-tile .card",
    "race/{race}?seat=1": ".replay-seat .card",
    "race/{race}/time?seat=1": ".times-gap",
    "race/{race}/1/10": ".solo .card.up",
    "relaxed/trigon": ".solo .card.up",
    "relaxed/thoughtful/113": ".solo .card.up",
    "clubs": ".club-list",
    "join/{invite}": "main .panel .button.primary",
    "c/{club}": ".club-table .ranking",
    "c/{club}/seasons": ".club-chart",
    "c/{club}/members": ".club-members",
    "c/{club}/room": ".lobby-starter",
    "round/{round}": ".round-card",
    "record": "main textarea",
    "rules": ".guide-example",
    "learn": ".solo .card.marked",
    "no/such/page": "main [role=alert]",
}
