"""Only text is compared here. Nothing is sent."""

import pytest

from samedeal.features.notifications import read_service
from samedeal.features.notifications.webpush import service_of


@pytest.mark.parametrize(
    ("endpoint", "listed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://jmt17.google.com/fcm/send/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://eu.push.example.org/abc", True),
        ("https://push.example.org/abc", False),
        ("https://eupush.example.org/abc", False),
        ("http://eu.push.example.org/abc", False),
        ("https://eu.push.example.org:8443/abc", False),
        ("https://eu.push.example.org.example.net/abc", False),
        ("https://eu.push.example.org@example.net/abc", False),
        ("https://example.net\\@eu.push.example.org/abc", False),
        ("https://example.net/.push.example.org/abc", False),
        ("https://eu.push.example.org/abc\n", False),
    ],
)
def test_only_a_listed_site_may_be_posted_to(endpoint, listed):
    assert (service_of(endpoint, [read_service(" *.Push.example.org/")]) is not None) == listed


@pytest.mark.parametrize("typed", ["", "*", "ftp://example.org", "https://example.org/push"])
def test_an_addition_must_be_a_site(typed):
    with pytest.raises(ValueError, match="site with no path"):
        read_service(typed)
