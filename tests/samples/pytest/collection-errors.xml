<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="0" skipped="0" tests="2" time="0.261" timestamp="2026-12-25T13:05:26.846525+00:00" hostname="runner"><testcase classname="" name="broken.test_import" time="0.000"><error message="collection failure">ImportError while importing test module '/home/runner/work/app/app/broken/test_import.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/importlib/__init__.py:90: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
broken/test_import.py:2: in &lt;module&gt;
    import shop_payments
E   ModuleNotFoundError: No module named 'shop_payments'</error></testcase><testcase classname="" name="broken.test_syntax" time="0.000"><error message="collection failure">../venv/lib/python3.12/site-packages/_pytest/python.py:528: in importtestmodule
    mod = import_path(
../venv/lib/python3.12/site-packages/_pytest/pathlib.py:640: in import_path
    importlib.import_module(module_name)
/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/importlib/__init__.py:90: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
&lt;frozen importlib._bootstrap&gt;:1387: in _gcd_import
    ???
&lt;frozen importlib._bootstrap&gt;:1360: in _find_and_load
    ???
&lt;frozen importlib._bootstrap&gt;:1331: in _find_and_load_unlocked
    ???
&lt;frozen importlib._bootstrap&gt;:935: in _load_unlocked
    ???
../venv/lib/python3.12/site-packages/_pytest/assertion/rewrite.py:176: in exec_module
    source_hash, co = _rewrite_test(fn, self.config)
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/_pytest/assertion/rewrite.py:339: in _rewrite_test
    tree = ast.parse(source, filename=strfn)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/ast.py:52: in parse
    return compile(source, filename, mode, flags,
E     File "/home/runner/work/app/app/broken/test_syntax.py", line 1
E       def test_open(:
E                     ^
E   SyntaxError: invalid syntax</error></testcase></testsuite></testsuites>