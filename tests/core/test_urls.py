import pytest

from spieltisch.urls import SecretUrl


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("postgresql://db:5432/games", "postgresql://db:5432/games"),
        ("postgresql://ada@db:5432/games", "postgresql://ada@db:5432/games"),
        ("postgresql://ada:hush@db/games?sslmode=require", "postgresql://ada:***@db/games?sslmode=require"),
        ("postgresql://ada:hu@s/h?#:@db/games", "postgresql://ada:***@db/games"),
        ("postgresql://db/games?user=ada&password=hu&sh", "postgresql://db/games?user=ada&password=***"),
        ("postgresql://db:5432/games?password=hu@sh", "postgresql://db:***"),
        ("valkey://:hush@bus:6379/1", "valkey://:***@bus:6379/1"),
    ],
)
def test_a_url_is_shown_without_its_password(typed, shown):
    url = SecretUrl(typed)
    assert (str(url), f"{url}", repr([url]), url.revealed) == (shown, shown, f"[{shown}]", typed)


def test_a_librarys_message_loses_the_password_and_its_pieces():
    url = SecretUrl("postgresql://ada:top%21@secret/x@db/games")
    message = f'no host "secret" for top! in "{url.revealed}", secretly'
    assert url.scrub(message) == 'no host "***" for *** in "postgresql://ada:***@db/games", secretly'
