import re

import pytest


@pytest.mark.parametrize("path", ["/", "/traces/tr_1", "/minds?space=a", "/library/norms"])
def test_every_page_is_served_under_a_strict_policy(http, path):
    response = http.get(path)

    policy = response.headers["content-security-policy"]
    assert '<div id="root">' in response.text
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_all_that_the_page_loads_is_served_here(http):
    links = re.findall(r'(?:src|href)="([^"]+)"', http.get("/").text)

    assert len(links) >= 3
    for link in links:
        assert link.startswith("/assets/")
        assert "immutable" in http.get(link).headers["cache-control"]


@pytest.mark.parametrize("path", ["/v1/nothing", "/assets/nothing.js", "/assets/..%2Findex.html"])
def test_other_paths_are_errors_in_openais_shape(http, path):
    response = http.get(path)

    assert (response.status_code, [*response.json()]) == (404, ["error"])


def test_the_schema_that_types_are_made_from_has_no_null_default(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"]

    fields = [field for each in schemas.values() for field in each.get("properties", {}).values()]

    assert "NewEvent" in schemas
    assert [field for field in fields if field.get("default", "") is None] == []
