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

fresh
put t/rates.t <<'END'
use Test::More tests => 3;

TODO: {
    local $TODO = "not written yet";
    is 1, 0, "rounds halves";
}
ok 0, "loads the rates" or diag "Connection reset by peer";
is 4, 3;
END
printf 'use Test::More;\nuse Shop::Payments;\n' | put t/payments.t
printf 'use Test::More tests => 2;\nok 1, "opens";\nexit;\n' | put t/short.t
printf 'use Test::More tests => 1;\n$| = 1;\nok 1, "counts";\nkill SEGV => $$;\n' | put t/stock.t
printf 'use Test::More tests => 1;\nlocal $TODO = "late";\nok 1, "works already";\n' | put t/todo.t
record scripts prove t
record scripts-verbose prove -v t
