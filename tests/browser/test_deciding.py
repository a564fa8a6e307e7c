import pytest
from playwright.sync_api import expect
from tests.browser.driver import counts, metric, paste, press, settle, unfold


def test_slider_charts_and_keys_all_move_the_threshold(visit):
    page = visit("?example=breast-cancer")
    recalls = [metric(page, "recall")]
    page.fill("#set-threshold", "0.9")
    settle(page)
    recalls.append(metric(page, "recall"))
    chart = page.locator("#chart-roc")
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 80, box["y"] + 80)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30, steps=4)
    page.mouse.up()
    settle(page)
    recalls.append(metric(page, "recall"))
    assert recalls[1] < recalls[0] < recalls[2]
    dragged = float(page.input_value("#set-threshold"))
    page.locator("#chart-histogram").press("ArrowRight")
    settle(page)
    assert dragged < float(page.input_value("#threshold-slider")) <= dragged + 0.011
    press(page, "Recall ≥ 0.9")
    assert 0.9 <= metric(page, "recall") < 0.93
    expect(page.locator("#threshold")).to_contain_text("flatters")
    assert page.url.endswith("threshold=recall:0.9")
    expect(page.locator("#comparison-verdict")).to_contain_text("DeLong")


def test_a_pinned_result_is_compared_with_the_next_paste(page):
    paste(page, "actual,predicted\n" + "a,b\n" * 12 + "b,b\n" * 8)
    press(page, "Pin to compare")
    paste(page, "actual,predicted\n" + "a,a\n" * 12 + "b,b\n" * 8)
    expect(page.locator("#comparison-verdict")).to_contain_text("this result beats the pinned result")
    press(page, "12 cases right only in this result")
    expect(page.locator("#comparison .listing tr")).to_have_count(11)
    press(page, "Unpin")
    expect(page.locator("#comparison")).to_be_hidden()


def test_a_rival_has_a_threshold_of_its_own(page):
    rows = (f"{at % 2},{at % 2 * 0.4 + at / 100:.2f},{at % 2 * 40 + at}" for at in range(50))
    paste(page, "actual,score_a,score_b\n" + "\n".join(rows))
    for field, text in (("#set-threshold", "0.3"), ("#model-threshold-2", "30")):
        page.fill(field, text)
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator("#comparison")).to_contain_text("score_a ≥ 0.3.")
    expect(page.locator("#comparison")).to_contain_text("score_b ≥ 30.")
    expect(page.locator("#changed-fixed")).to_contain_text("0 cases")
    page.fill("#model-threshold-2", "")
    page.keyboard.press("Enter")
    expect(page.locator("#comparison")).not_to_contain_text("score_b ≥ 30.")


def test_what_if_leaves_the_measured_values_alone(visit):
    page = visit("?example=customers&cost_fn=10")
    unfold(page, "what-if")
    page.fill("#set-prevalence", "1%")
    page.keyboard.press("Enter")
    expect(page.locator('[data-restated="precision"]')).to_contain_text("0.026")
    expect(page.locator('[data-cost="total"]')).to_have_text("147")
    assert metric(page, "precision") == pytest.approx(35 / 42)


def test_many_scored_classes_split_by_fold(visit):
    page = visit("?example=digits")
    assert (len(counts(page)), metric(page, "hand_till_auc") > 0.99) == (10, True)
    unfold(page, "groups")
    page.select_option("#split-by", "fold")
    expect(page.locator("#groups tbody th")).to_have_text(list("12345"))
    expect(page.locator("#groups .statement")).to_contain_text("worst group")


def test_logits_are_said_to_go_through_softmax(visit):
    page = visit("")
    paste(page, "label,logit_0,logit_1\n0,2.5,0.8\n1,-4.2,-3.4\n1,1.5,4.7\n0,4.4,4.3\n")
    expect(page.locator("#score-reading")).to_contain_text("softmax")
    expect(page.locator("#chart-roc")).to_contain_text("AUC 1.000")


def test_a_finger_moves_the_threshold_by_dragging_across_but_not_by_scrolling_past(visit):
    page = visit("?example=breast-cancer", viewport={"width": 390, "height": 664}, has_touch=True)
    screen, before = page.context.new_cdp_session(page), counts(page)

    def swipe(across, down):
        page.locator("#chart-roc").scroll_into_view_if_needed()
        box = page.locator("#chart-roc").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for step in range(7):
            finger = {"x": x + across * step, "y": y + down * step}
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(300)
        settle(page)

    swipe(2, -20)
    assert counts(page) == before
    swipe(20, 1)
    assert counts(page) != before
