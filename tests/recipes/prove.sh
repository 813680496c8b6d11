#!/usr/bin/env bash
# Records Perl's Test::More. Needs prove on PATH.
source "$(dirname "$0")/lib.sh"

put t/cart.t <<'END'
use Test::More;

diag "error: this one is expected";
ok 1, "starts empty";
is 1 + 2 + 1, 3, "adds prices";
subtest receipt => sub {
    is_deeply { paid => 0 }, { paid => 1 }, "has fields";
    done_testing;
};
TODO: {
    local $TODO = "not written yet";
    ok 0, "gives a discount";
}
done_testing;
END
put t/ledger.t <<'END'
use Test::More tests => 2;

ok 1, "opens";
die "database is not ready";
END
record failures prove t
record verbose prove -v t
