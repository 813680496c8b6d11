#!/usr/bin/env bash
# Records Bazel with a test rule of its own, so that nothing is downloaded. Needs bazel 7 and python3 on PATH.
source "$(dirname "$0")/lib.sh"

rewrite "$(python3 -c 'import sys; print(sys.base_prefix)')/lib/python" /usr/lib/python
touch WORKSPACE
put .bazelrc <<END
startup --output_user_root=$SCRATCH/bazel --max_idle_secs=60
common --noenable_bzlmod --repository_disable_download --color=no --curses=no
test --spawn_strategy=local --nocache_test_results --test_env=PATH --test_env=SEEN=$PROJECT/retry.seen
END
rewrite "$(bazel info output_base)" /home/runner/.cache/bazel/_bazel_runner/0123456789abcdef
put shop/script.bzl <<'END'
def _script(ctx):
    ctx.actions.write(ctx.outputs.executable, "#!/bin/sh\n" + ctx.attr.line + "\n", is_executable = True)
    return [DefaultInfo(runfiles = ctx.runfiles(ctx.files.data))]

script_test = rule(_script, test = True, attrs = {"line": attr.string(), "data": attr.label_list(allow_files = True)})
END
put shop/test_cart.py <<'END'
import unittest


class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(1 + 2, 4)


unittest.main()
END
put shop/BUILD <<'END'
load(":script.bzl", "script_test")

script_test(name = "logs_test", line = "echo 'error: this one is expected'")
script_test(name = "cart_test", line = "python3 shop/test_cart.py", data = ["test_cart.py"])
script_test(name = "config_test", line = "echo 'cannot read shop.conf'; exit 2")
script_test(name = "crash_test", line = "kill -SEGV $$")
script_test(name = "slow_test", line = "exec sleep 60")
script_test(name = "retry_test", line = "test -e $SEEN || { touch $SEEN; echo 'error: peer closed the connection'; exit 1; }")
script_test(name = "retry_cart_test", line = "test -e $SEEN || { touch $SEEN; python3 shop/test_cart.py; }", data = ["test_cart.py"])
END
failing=(//shop:{logs,cart,config,crash,slow}_test --test_timeout=3)
record failures bazel test "${failing[@]}"
record failures-output bazel test "${failing[@]}" --test_output=errors
record failures-all-output bazel test //shop:{logs,cart}_test --test_output=all
record retry bazel test //shop:{retry,config}_test --flaky_test_attempts=2 --test_output=errors
record retry-cart bazel test //shop:{retry_cart,config}_test --flaky_test_attempts=2 --test_output=errors
record retry-passes bazel test //shop:retry_test --flaky_test_attempts=2
bazel clean --expunge
