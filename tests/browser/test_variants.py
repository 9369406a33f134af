"""A variant's signs, effects and controls, and the standard variants, by mouse."""

from playwright.sync_api import expect

from .player import POSITION

TRAP = """
class Trap(sliding.Rules):
    row: int = 2
    def starting_signs(self, state):
        return {(self.row, 0): "<b>"}
    def after_turn(self, state, seat, events):
        if state.pawns[seat] in state.signs:
            yield sliding.Announce("fell <i>in</i>!", seat)
            yield sliding.MovePawn(seat, (4, 0))
            yield sliding.TurnTile((3, 0))
            yield sliding.RemoveSign(state.pawns[seat])
            yield sliding.PlayAgain()
game.rules = Trap()
lab = lw.Labyrinth(game)
lab
"""

SEEN_AT = "pawn => new DOMMatrix(getComputedStyle(pawn).transform).f"


def test_an_effect_is_set_up_by_its_control_shown_and_undone(play):
    me = play(POSITION + TRAP)
    expect(me.find('[data-signed="2,0"]')).to_have_text("<b>")
    me.choose("Variants")
    me.root.get_by_label("Row", exact=True).last.fill("1")
    me.button("Apply").click()
    expect(me.find('[data-signed="1,0"]')).to_be_visible()
    me.click_turn("top-3", "┌", (1, 0))
    expect(me.find(".lw-nudge")).to_have_text("You fell <i>in</i>! You may play again.")
    expect(me.title).to_have_text("Your turn")
    expect(me.find("[data-signed]:not([opacity])")).to_have_count(0)
    assert me.find("[data-pawn=red]").evaluate(SEEN_AT) // 100 == 4
    assert me.value("lab.game.state.board[3, 0]") == "│"
    me.button("Undo").click()
    expect(me.find('[data-signed="1,0"]')).to_be_visible()

    me.button("New game").click()
    me.button("Teams").click()
    me.button("Start").click()
    partners = me.find('.lw-player:has([aria-label="Partner: You"]) .lw-tally .lw-treasure')
    expect(me.find(".lw-tally .lw-treasure")).to_have_count(1)
    expect(partners).to_have_attribute("title", me.value("lab.game.state.cards[2][0]"))


def test_fake_treasures_are_chosen_in_the_form_and_shown_at_the_end(play):
    me = play("lab = lw.PaperLabyrinth(players=1)\nlab")
    me.button("New game").click()
    me.find("summary").click()
    me.root.get_by_role("combobox", name="Fake treasures").select_option("2")
    me.button("Start").click()
    expect(me.find(".lw-facts")).to_contain_text("2 fakes")
    me.run("lab.game.give_up()")
    expect(me.find(".lw-target-cell", has_text="fake")).to_have_count(2)
