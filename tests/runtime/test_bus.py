import pytest

from samedeal.runtime.bus import AsyncEvent, Bus, Event


class Rang(Event):
    pass


class Knocked(Event):
    pass


class Saved(AsyncEvent):
    pass


def test_an_event_reaches_only_its_own_handlers_in_order():
    bus, heard = Bus(), []
    for name, type in (("first", Rang), ("other", Knocked), ("second", Rang)):
        bus.subscribe(type, lambda event, name=name: heard.append(name))
    bus.emit(Rang())
    assert heard == ["first", "second"]


async def test_the_publisher_waits_for_each_handler_and_gets_its_error():
    bus, heard = Bus(), []

    async def note(event):
        heard.append(event)

    async def fail(event):
        raise ConnectionError

    bus.subscribe(Saved, note)
    bus.subscribe(Saved, fail)
    with pytest.raises(ConnectionError):
        await bus.publish(event := Saved())
    assert heard == [event]
