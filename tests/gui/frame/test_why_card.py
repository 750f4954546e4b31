def test_values_are_clicked_in_turn_back_to_the_start(lecturer):
    card = lecturer.tab.card
    lecturer.forward()
    lecturer.click("responsibility 0.80")
    assert "Why 0.80?" in lecturer.card
    picture = lecturer.tab.stage.picture
    on_stage = {t.quantity.address for t in picture.targets if t.quantity}
    picks = {t.quantity.address for t in card.picture.targets if t.quantity}
    assert picture.lit == picks | {lecturer.target("responsibility 0.80").quantity.address}
    assert picks & on_stage
    lecturer.click("0.6: where from?", card)
    assert "Why 0.6?" in lecturer.card
    assert "Given at the start." in lecturer.card
    lecturer.click("Back to the number before", card)
    assert "Why 0.80?" in lecturer.card
    lecturer.press("Esc")
    assert "Why 0.45?" in lecturer.card


def test_the_card_never_explains_a_number_that_has_gone(lecturer):
    lecturer.forward()
    lecturer.click("responsibility 0.80")
    lecturer.click("Trial 2, toss 1:")
    assert "Why 0.80?" not in lecturer.card
    lecturer.click("responsibility 0.35")
    lecturer.forward()
    assert f"Why {lecturer.param('heads')[0]:.2f}?" in lecturer.card


def test_a_folded_card_gives_its_room_to_the_stage_until_a_number_is_clicked(lecturer):
    lecturer.forward()
    height = lecturer.tab.stage.display.height()
    lecturer.press("W")
    assert lecturer.tab.stage.display.height() > height
    assert not lecturer.tab.stage.picture.lit
    lecturer.click("responsibility 0.80")
    assert lecturer.target("0.6: where from?", lecturer.tab.card)
