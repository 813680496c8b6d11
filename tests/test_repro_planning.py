"""What `repro` takes from a log, and what it chooses to try."""

from hypothesis import given
from hypothesis import strategies as st

from flaketriage.local.repro import clues, orders, seeds, shrinking, sites
from flaketriage.model.conditions import Site


@given(
    st.integers(1, 200).flatmap(
        lambda size: st.tuples(st.just(size), st.sets(st.integers(0, size - 1), min_size=1, max_size=3))
    )
)
def test_shrinking_ends_with_just_the_parts_that_are_needed(case):
    size, needed = case
    working = [list(range(size))]

    def works(parts):
        if needed <= set(parts):
            working.append(list(parts))
        return needed <= set(parts)

    shrinking.minimise(working[0], works)
    assert working[-1] == sorted(needed)


def test_under_xdist_the_order_is_the_failing_workers():
    log = [
        "==== test session starts ====",
        "[gw1] [ 10%] PASSED tests/test_a.py::test_other_session",
        "==== test session starts ====",
        "[gw0] [ 25%] PASSED tests/test_a.py::test_one",
        "web-1 | [gw1] [ 50%] PASSED tests/test_b.py::test_two[a b]",
        "[gw1] [ 75%] FAILED tests/test_a.py::test_three",
        "[gw1] [100%] PASSED tests/test_b.py::test_four",
    ]
    assert clues.order_before(log, "tests/test_a.py::test_three") == [
        "tests/test_b.py::test_two[a b]",
        "tests/test_a.py::test_three",
    ]


def test_a_file_in_the_log_stands_for_its_tests():
    logged = clues.order_before(["b/test_b.py .. [ 50%]", "a/test_a.py .F [100%]"], "a/test_a.py::test_2")
    collected = [f"src/{file}/test_{file}.py::test_{number}" for file in "abc" for number in (1, 2)]
    assert orders.as_in_ci(logged, collected, collected[1:2]) == [*collected[2:4], collected[0]]


def test_only_a_number_for_a_known_tool_is_taken_from_a_log():
    logged = {"PYTHONHASHSEED": "7", "LD_PRELOAD": "1", "jest": "3", "go-shuffle": "9", "rspec": "1; touch x"}
    arguments, environment = ["make"], {}
    seeds.apply(seeds.usable(logged, arguments), arguments, environment)
    assert (arguments, environment) == (["make"], {"PYTHONHASHSEED": "7", "GOFLAGS": "-shuffle=9"})
    assert seeds.usable(logged, ["npx", "jest"])["jest"] == "3"


def test_the_stack_comes_first_and_lines_that_ran_alone_last():
    notes = [
        [["setup.py", 1, "main"], "build", 1, False],
        [["pool.py", 5, "main"], "start", 1, True],
        [["pool.py", 20, "thread"], "work", 1, True],
        [["pool.py", 9, "main"], "stop", 1, False],
    ]
    likely, unlikely = sites.ranked(sites.visited(notes), [("/home/runner/work/a/a/pool.py", 9)])
    assert ([each.site.line for each in likely], [each.site.line for each in unlikely]) == ([9, 20, 5], [1])


def test_in_a_large_project_one_run_tries_several_sites_of_one_actor():
    visited = [sites.Visited(Site("a.py", line, ("main", "thread")[line % 2]), "f", 1) for line in range(180)]
    runs = list(sites.first_round(visited))
    assert sorted(delay.site for delays in runs for delay in delays) == [each.site for each in visited]
    assert len(runs) <= sites.RUNS_IN_A_ROUND
    assert all(len({delay.site.actor for delay in delays}) == 1 for delays in runs)
