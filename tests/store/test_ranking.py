"""The order in which search gives entries."""

import pytest

from distilld.store import search


def slugs(app, query):
    return [entry.slug for entry in app.store.search(app.place().scopes(), query)]


def test_a_title_counts_for_more_than_the_text_and_two_words_for_more_than_one(app):
    for title, body in [("Gateway", "It is nginx."), ("Proxy", "Behind the gateway."), ("Kiosk", "Has nginx.")]:
        app.memories.save(app.place(), title, body)
    assert slugs(app, "gateway ") == ["gateway", "proxy"]
    assert slugs(app, "nginx kiosk ") == ["kiosk", "gateway"]


@pytest.mark.parametrize("few_entries", [0, 2000])
def test_another_projects_entries_change_neither_the_results_nor_their_scores(machine, app, monkeypatch, few_entries):
    def scores():
        found = search.Search(app.store.catalog, app.place().scopes()).matches("the queue broker", 5)
        return [(match.entry.slug, match.score) for match in found]

    monkeypatch.setattr(search, "_FEW_ENTRIES", few_entries)
    app.memories.save(app.place(), "Queue", "The broker is RabbitMQ.")
    alone = scores()
    blog = app.place(machine.new_project("blog"))
    for number in range(5):
        app.memories.save(blog, f"Queue broker {number}", f"It is Kafka {number}.")
    assert [slug for slug, _ in alone] == ["queue"]
    assert scores() == alone


def test_a_word_that_is_spelled_like_a_folders_mark_finds_only_what_says_it(app):
    app.memories.save(app.place(), "Queue", "The broker is RabbitMQ.")
    app.memories.save(app.place(), "Metric", "We report F1 and F2.")
    assert slugs(app, "f1 f2 f3 f") == ["metric"]


def test_one_of_many_keywords_counts_for_less_than_one_of_a_few_and_more_than_the_text(app):
    guesses = [f"guess{number}" for number in range(30)]
    app.memories.save(app.place(), "Tagged", "It is nginx.", keywords=["gateway"])
    app.memories.save(app.place(), "Guessed", "It is Caddy.", keywords=["gateway", *guesses])
    app.memories.save(app.place(), "Mentioned", "It stands behind the gateway.")
    assert slugs(app, "gateway ") == ["tagged", "guessed", "mentioned"]
