import pytest

from tests.rules.tables import after, every_stock_game, refusal, table

whole_blocks = pytest.mark.parametrize("game", ["thoughtful", "thoughtful-draw1"])
split_blocks = pytest.mark.parametrize("game", ["thoughtful-split", "thoughtful-draw1-split"])
thoughtful = pytest.mark.parametrize(
    "game", ["thoughtful", "thoughtful-draw1", "thoughtful-split", "thoughtful-draw1-split"]
)


class TestDrawing:
    @pytest.mark.parametrize("game", ["trigon", "thoughtful-draw1", "thoughtful-draw1-split"])
    def test_draw_one_turns_one_card(self, game):
        assert after(game, table(stock="2C 3C 4C", waste="9D"), "D") == table(stock="3C 4C", waste="9D 2C")

    @pytest.mark.parametrize("game", ["thoughtful", "thoughtful-split"])
    def test_draw_three_leaves_the_third_card_on_top(self, game):
        assert after(game, table(stock="2C 3C 4C 5C"), "D") == table(stock="5C", waste="2C 3C 4C")

    def test_a_short_stock_turns_what_is_left(self):
        assert after("thoughtful", table(stock="2C 3C", waste="9D"), "D") == table(waste="9D 2C 3C")

    @every_stock_game
    def test_an_empty_stock_takes_the_waste_back_in_order_and_deals_nothing(self, game):
        assert after(game, table(waste="2C 3C 4C 5C"), "D") == table(stock="2C 3C 4C 5C")

    @every_stock_game
    def test_redeals_never_run_out(self, game):
        assert after(game, table(stock="2C"), "D D " * 200) == table(stock="2C")

    @every_stock_game
    def test_nothing_to_draw(self, game):
        assert refusal(game, table("KS"), "D") == "There are no cards left to draw."

    @every_stock_game
    def test_a_player_may_draw_while_other_moves_wait(self, game):
        assert after(game, table("AS", stock="2C"), "D") == table("AS", waste="2C")


@every_stock_game
class TestWaste:
    def test_the_top_card_plays(self, game):
        assert after(game, table(waste="AS KD"), "KD:W>3") == table("||KD", waste="AS")
        assert after(game, table(waste="KD AS"), "AS:W>F") == table(waste="KD", foundations="AS")

    @pytest.mark.parametrize("position", [table(waste="AS KD"), table(stock="AS")])
    def test_no_other_card_does(self, game, position):
        assert refusal(game, position, "AS:W>F") == "The Ace of spades is not on top of the waste."

    def test_nothing_goes_back(self, game):
        assert refusal(game, table("5H"), "5H:1>W") == "Cards reach the waste only from the stock."


@every_stock_game
class TestFoundations:
    def test_an_ace_takes_the_leftmost_empty_one(self, game):
        assert after(game, table("AH", foundations="AS - AC"), "AH:1>F") == table(foundations="AS AH AC")

    @pytest.mark.parametrize("place", [1, 2, 3, 4])
    def test_any_ace_may_start_any_empty_one(self, game, place):
        assert after(game, table("AH"), f"AH:1>F{place}") == table(foundations="- " * (place - 1) + "AH")

    def test_an_ace_needs_an_empty_one(self, game):
        assert refusal(game, table("AH", foundations="AS"), "AH:1>F1") == "An Ace needs an empty foundation."

    def test_they_build_up_in_suit(self, game):
        assert after(game, table("9C 5H", foundations="4D 4H"), "5H:1>F") == table("9C", foundations="4D 5H")

    @pytest.mark.parametrize("foundations", ["", "3H", "4D", "4S"])
    def test_they_take_only_the_next_card(self, game, foundations):
        assert refusal(game, table("5H", foundations=foundations), "5H:1>F") == (
            "Foundations build up in suit from the Ace: the 5 of hearts goes on the 4 of hearts."
        )

    def test_a_named_one_must_be_the_right_one(self, game):
        assert "goes on the 4 of hearts" in refusal(game, table("5H", foundations="4D 4H"), "5H:1>F1")

    @pytest.mark.parametrize("pile", ["2H AH", "2H AS", "2H 9C"])
    def test_they_take_only_a_top_card(self, game, pile):
        assert refusal(game, table(pile, foundations="AH"), "2H:1>F") == (
            "Only the top card of a pile can go to a foundation."
        )

    def test_the_top_card_comes_back_where_it_fits(self, game):
        parent = "6H" if game == "trigon" else "6S"
        position = table(f"{parent}|9C", foundations="AC 5H")
        for source in ("F", "F2"):
            assert after(game, position, f"5H:{source}>1") == table(f"{parent} 5H|9C", foundations="AC 4H")
        assert "cannot go on the 9 of clubs" in refusal(game, position, "5H:F>2")

    def test_a_covered_card_stays(self, game):
        position = table("5H|5S", foundations="AC 5H")
        assert refusal(game, position, "4H:F>1") == "The 4 of hearts is not on top of a foundation."
        assert refusal(game, position, "5H:F1>1") == "The 5 of hearts is not on top of that foundation."

    @pytest.mark.parametrize("move", ["2H:F1>F2", "2H:F>F"])
    def test_only_an_ace_could_change_foundation(self, game, move):
        assert refusal(game, table(foundations="2H"), move) == (
            "The 2 of hearts cannot move to another foundation."
        )


class TestAcesChangingFoundation:
    def test_in_trigon_a_lone_ace_moves_to_an_empty_one(self):
        assert after("trigon", table(foundations="AH"), "AH:F1>F4") == table(foundations="- - - AH")
        assert after("trigon", table(foundations="AH AS"), "AH:F>F") == table(foundations="- AS AH")

    def test_but_not_to_a_started_one_or_its_own(self):
        assert "needs an empty foundation" in refusal("trigon", table(foundations="AH AS"), "AH:F1>F2")
        assert "would stay where it is" in refusal("trigon", table(foundations="AH"), "AH:F1>F1")

    @thoughtful
    def test_in_thoughtful_it_stays(self, game):
        assert "cannot move to another foundation" in refusal(game, table(foundations="AH"), "AH:F1>F2")


@every_stock_game
class TestEmptyPiles:
    def test_a_king_fills_one(self, game):
        assert after(game, table("2C KH"), "KH:1>7") == table("2C||||||KH")
        assert after(game, table(foundations="KH"), "KH:F>1") == table("KH", foundations="QH")

    def test_so_does_a_run_headed_by_a_king(self, game):
        run = "KH QH JH" if game == "trigon" else "KH QS JD"
        assert after(game, table(f"2C {run}"), "KH:1>2") == table(f"2C|{run}")

    def test_nothing_else_does(self, game):
        assert refusal(game, table("2C QH"), "QH:1>2") == "Only a King can fill an empty pile."

    def test_a_king_cannot_move_to_its_own_pile(self, game):
        assert refusal(game, table("KH"), "KH:1>1") == "The King of hearts would stay where it is."


class TestTrigon:
    def test_piles_build_down_in_suit(self):
        assert after("trigon", table("7H|8H"), "7H:1>2") == table("|8H 7H")

    @pytest.mark.parametrize("parent", ["8D", "8S", "9H", "6H"])
    def test_and_in_no_other_way(self, parent):
        assert refusal("trigon", table(f"7H|{parent}"), "7H:1>2").endswith("piles build down in suit.")

    def test_a_king_does_not_go_on_an_ace(self):
        assert "cannot go on the Ace" in refusal("trigon", table("KH|AH"), "KH:1>2")

    def test_a_run_moves_together(self):
        assert after("trigon", table("7H 6H 5H|8H"), "7H:1>2") == table("|8H 7H 6H 5H")

    def test_part_of_a_run_may_be_lifted(self):
        # Its one parent is under it, so it has nowhere to go; what refuses it is the target.
        assert "cannot go on the 7 of spades" in refusal("trigon", table("7H 6H|7S"), "6H:1>2")

    def test_an_uncovered_card_turns_up(self):
        assert after("trigon", table("[2C] [9D] 7H|8H"), "7H:1>2") == table("[2C] 9D|8H 7H")
        assert after("trigon", table("[2C] AH"), "AH:1>F") == table("2C", foundations="AH")

    def test_a_card_that_is_still_covered_stays_down(self):
        assert after("trigon", table("[9D] 2H AH"), "AH:1>F") == table("[9D] 2H", foundations="AH")

    def test_guessing_a_face_down_card_reveals_nothing(self):
        right = refusal("trigon", table("[7H] 6H|8H"), "7H:1>2")
        wrong = refusal("trigon", table("[2C] 6H|8H"), "7H:1>2")
        assert right == wrong == "The 7 of hearts is not face up in pile 1."


@thoughtful
class TestThoughtful:
    @pytest.mark.parametrize(("card", "parent"), [("7H", "8S"), ("7D", "8C"), ("7S", "8D"), ("7C", "8H")])
    def test_piles_build_down_in_alternating_colours(self, game, card, parent):
        assert after(game, table(f"{card}|{parent}"), f"{card}:1>2") == table(f"|{parent} {card}")

    @pytest.mark.parametrize("parent", ["8H", "8D", "9S", "7S", "6S"])
    def test_and_in_no_other_way(self, game, parent):
        assert refusal(game, table(f"7H|{parent}"), "7H:1>2").endswith("down in alternating colours.")

    def test_a_block_moves_together(self, game):
        assert after(game, table("2C 7H 6S 5D|8C"), "7H:1>2") == table("2C|8C 7H 6S 5D")

    def test_cards_out_of_order_do_not(self, game):
        assert refusal(game, table("7H 6S 2D|8C"), "7H:1>2") == (
            "The cards on the 7 of hearts are not in order, so it cannot move."
        )

    def test_the_top_of_a_block_may_go_to_a_foundation(self, game):
        assert after(game, table("3S 2H", foundations="AH"), "2H:1>F") == table("3S", foundations="2H")


class TestBlocks:
    @whole_blocks
    @pytest.mark.parametrize("move", ["6S:1>2", "5D:1>3"])
    def test_part_of_a_block_is_refused_with_the_house_rule(self, game, move):
        assert refusal(game, table("2C 7H 6S 5D|7D|6C"), move) == (
            "A block moves whole: take it from the 7 of hearts. "
            'The house rule "split blocks" allows moving part of one.'
        )

    @whole_blocks
    def test_a_built_block_is_as_whole_as_a_dealt_one(self, game):
        assert "moves whole" in refusal(game, table("7H|7D|6S"), "6S:3>1 6S:1>2")

    @whole_blocks
    def test_a_foundation_is_the_legal_way_to_split_one(self, game):
        position = table("3S 2H|3C", foundations="AH")
        assert after(game, position, "2H:1>F 2H:F>2") == table("3S|3C 2H", foundations="AH")

    @split_blocks
    def test_the_house_rule_moves_any_ordered_run(self, game):
        position = table("7H 6S 5D|7D|6C")
        assert after(game, position, "6S:1>2") == table("7H|7D 6S 5D|6C")
        assert after(game, position, "5D:1>3") == table("7H 6S|7D|6C 5D")
