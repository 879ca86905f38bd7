"""Who may read the console, and who may act in it."""

import time

from onceward.admin.access import OperatorIdentity
from onceward.admin.console import sessions
from tests.console.support import OPERATOR, ROOT, VIEWER, ConsoleProxy, ConsoleUser, links, text_of


def test_the_cookie_is_guarded_and_does_not_hold_the_token(proxy):
    plain = ConsoleUser(proxy).signed_in.headers["set-cookie"]
    behind_tls = proxy.http.post(
        f"{proxy.admin_url}{ROOT}/sign-in",
        data={"token": OPERATOR, "back": "//elsewhere.invalid/"},
        headers={"Origin": "https://console.invalid"},
    )
    proxy.http.cookies.clear()

    assert set(plain.split("; ")[1:]) == {f"Path={ROOT}", "Max-Age=43200", "HttpOnly", "SameSite=Strict"}
    assert OPERATOR not in plain
    assert behind_tls.headers["set-cookie"].endswith("; Secure")
    assert behind_tls.headers["location"].startswith(f"{ROOT}/#")


def test_a_wrong_token_gets_no_cookie(proxy):
    for token in ("", OPERATOR[:-1], "é☃" * 20):
        refused = proxy.http.post(f"{proxy.admin_url}{ROOT}/sign-in", data={"token": token})

        assert (refused.status_code, refused.headers.get("set-cookie")) == (401, None)


def test_an_expired_or_altered_cookie_is_asked_to_sign_in(proxy, case):
    proxy.approval(case)
    user = ConsoleUser(proxy)
    expires_at, rest = user.cookie.partition("=")[2].split(".", 1)
    expired = sessions.new_session(
        OperatorIdentity("oncall", OPERATOR), time.time() - sessions.LIFETIME_S - 1
    )
    assert case in user.get("operations").text

    for value in ("", "é".encode().hex(), OPERATOR, expired.cookie, f"{int(expires_at) + 1}.{rest}"):
        user.cookie = f"{sessions.COOKIE}={value}"
        page = user.get("operations")

        assert (page.status_code, case in page.text, "Your token" in page.text) == (401, False, True)


def test_the_json_api_takes_no_cookie(proxy, case):
    approval, cookie = proxy.approval(case), ConsoleUser(proxy).cookie

    for headers in ({"Cookie": cookie}, {"Authorization": f"Bearer {cookie.partition('=')[2]}"}):
        assert proxy.admin("GET", "/v1/operations", headers=headers).status_code == 401
        assert proxy.admin("POST", f"/v1/operations/{approval}/approve", headers=headers).status_code == 401


def test_an_action_needs_its_own_sessions_csrf_token_which_no_page_gives_away(proxy, case):
    approval, user = proxy.approval(case), ConsoleUser(proxy)
    page = f"operations/{approval}"
    form = user.form(page, "approve")

    refused = [
        user.post(page, form | {"csrf": ""}),
        user.post(page, form | {"csrf": ConsoleUser(proxy).csrf}),
        user.post(page, form, {"Cookie": ""}),
        user.post(page, form, {"Sec-Fetch-Site": "same-site"}),
    ]
    read = user.get(page, **form)

    assert [each.status_code for each in refused] == [401, 401, 401, 403]
    assert user.csrf not in user.get(page).text
    assert "default-src 'none'" in read.headers["content-security-policy"]
    assert proxy.operation(approval)["state"] == "awaiting_approval"
    assert user.post(page, form).status_code == 303
    assert len(proxy.upstream.wait_for(f"/{case}/charges")) == 1


def test_a_viewer_who_posts_an_operators_form_changes_nothing(proxy, case):
    operator, viewer = ConsoleUser(proxy), ConsoleUser(proxy, VIEWER)
    approval, unknown = proxy.approval(f"{case}-charge"), proxy.unknown(f"{case}-lost")
    proxy.failed_undo(f"{case}-trip")
    [workflow] = links(viewer.get("search", q=f"{case}-t"), "workflows")
    wanted = {f"operations/{approval}": "approve", f"operations/{unknown}": "not_executed", workflow: "retry"}

    for page, action in wanted.items():
        form = operator.form(page, action)
        refused = viewer.post(page, form | {"csrf": viewer.csrf})

        assert (refused.status_code, "as a viewer" in text_of(refused)) == (403, True)
        assert operator.form(page, action) == form
    assert (proxy.charges(f"{case}-charge"), len(proxy.refunds(f"{case}-trip"))) == ([], 1)


def test_a_session_holds_on_every_worker_and_replica_and_dies_with_its_token(proxy, tmp_path, upstream):
    first, ledger = ConsoleUser(proxy), f"sqlite:///{tmp_path}/ledger.db"

    def statuses(replica):
        headers = {"Cookie": first.cookie, "Connection": "close"}
        return {replica.admin("GET", f"{ROOT}/", headers=headers).status_code for _ in range(8)}

    with ConsoleProxy(tmp_path, upstream, ledger, "--workers", "2") as replica:
        assert statuses(replica) == {200}
    with ConsoleProxy(tmp_path, upstream, ledger, operator=OPERATOR[::-1]) as rotated:
        assert statuses(rotated) == {401}
