<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="2.356" timestamp="2026-12-25T13:05:56.276308+00:00" hostname="runner"><properties><property name="hypothesis-statistics-tests/test_properties.py::test_deadline" value="dGVzdHMvdGVzdF9wcm9wZXJ0aWVzLnB5Ojp0ZXN0X2RlYWRsaW5lOgoKICAtIGR1cmluZyBnZW5lcmF0ZSBwaGFzZSAoMC4yMCBzZWNvbmRzKToKICAgIC0gVHlwaWNhbCBydW50aW1lczogfiAxMDEtMTAyIG1zLCBvZiB3aGljaCA8IDFtcyBpbiBkYXRhIGdlbmVyYXRpb24KICAgIC0gMCBwYXNzaW5nLCAyIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBGb3VuZCAxIGRpc3RpbmN0IGVycm9yIGluIHRoaXMgcGhhc2UKCiAgLSBkdXJpbmcgc2hyaW5rIHBoYXNlICgwLjEwIHNlY29uZHMpOgogICAgLSBUeXBpY2FsIHJ1bnRpbWVzOiB+IDEwMW1zLCBvZiB3aGljaCA8IDFtcyBpbiBkYXRhIGdlbmVyYXRpb24KICAgIC0gMCBwYXNzaW5nLCAxIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBUcmllZCAxIHNocmlua3Mgb2Ygd2hpY2ggMCB3ZXJlIHN1Y2Nlc3NmdWwKCiAgLSBTdG9wcGVkIGJlY2F1c2Ugbm90aGluZyBsZWZ0IHRvIGRv" /></properties><testcase classname="tests.test_properties" name="test_deadline" time="0.638"><failure message="hypothesis.errors.DeadlineExceeded: Test took 100.18ms, which exceeds the deadline of 20.00ms. If you expect test cases to take this long, you can use @settings(deadline=...) to either set a higher deadline, or to disable it with deadline=None.&#10;Failing test case: test_deadline(&#10;    flag=False,  # or any other generated value&#10;)&#10;&#10;You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AAA=') as a decorator on your test function">@settings(deadline=20, max_examples=2)
&gt;   @given(st.booleans())
                   ^^^

tests/test_properties.py:27: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

args = (False,), kwargs = {}

    @proxies(self.test)
    def test(*args, **kwargs):
        context = current_build_context()
        data, is_final = context.data, context.is_final
        arg_drawtime = math.fsum(data.draw_times.values())
        arg_stateful = math.fsum(data._stateful_run_times.values())
        arg_gctime = gc_cumulative_time()
        with unwrap_markers_from_group(), ensure_free_stackframes():
            start = time.perf_counter()
            try:
                result = self.test(*args, **kwargs)
            finally:
                finish = time.perf_counter()
                in_drawtime = math.fsum(data.draw_times.values()) - arg_drawtime
                in_stateful = (
                    math.fsum(data._stateful_run_times.values()) - arg_stateful
                )
                in_gctime = gc_cumulative_time() - arg_gctime
                runtime = finish - start - in_drawtime - in_stateful - in_gctime
                self._timing_features = {
                    "execute:test": runtime,
                    "overall:gc": in_gctime,
                    **data.draw_times,
                    **data._stateful_run_times,
                }
    
        if (
            (current_deadline := self.settings.deadline) is not None
            # we disable the deadline check under concurrent threads, since
            # cpython may switch away from a thread for arbitrarily long.
            and not self.thread_overlap.get(threading.get_ident(), False)
        ):
            if not is_final:
                current_deadline = (current_deadline // 4) * 5
            # Rules and invariants are timed separately for observability,
            # but are part of the test for the purposes of the deadline.
            elapsed = runtime + in_stateful
            if elapsed &gt;= current_deadline.total_seconds():
&gt;               raise DeadlineExceeded(
                    datetime.timedelta(seconds=elapsed), self.settings.deadline
                )
E               hypothesis.errors.DeadlineExceeded: Test took 100.18ms, which exceeds the deadline of 20.00ms. If you expect test cases to take this long, you can use @settings(deadline=...) to either set a higher deadline, or to disable it with deadline=None.
E               Failing test case: test_deadline(
E                   flag=False,  # or any other generated value
E               )
E               
E               You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AAA=') as a decorator on your test function

../venv/lib/python3.12/site-packages/hypothesis/core.py:1070: DeadlineExceeded</failure></testcase></testsuite></testsuites>