import csv

from samedeal.transport.spreadsheets import spreadsheet


def test_text_stays_text_and_numbers_stay_numbers():
    document = spreadsheet("a.csv", [["=1+1", "@north", "-x", 'Zoë, "Z"', -3, None]])

    assert document.body.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader([document.body.decode("utf-8-sig")])) == [
        ["'=1+1", "'@north", "'-x", 'Zoë, "Z"', "-3", ""]
    ]
