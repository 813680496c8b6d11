# Shared by the recipes. Sourcing this file moves into an empty temporary
# project folder; `record` then writes tests/samples/<recipe name>/NAME.log.
# Needs bash and perl. Set ONLY to a regular expression to record only the
# samples whose names match it.

set -eu

TOOL=$(basename "$0" .sh)
SAMPLES=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/samples/$TOOL
SCRATCH=$(cd "$(mktemp -d)" && pwd -P)
PROJECT=$SCRATCH/app
# A JUnit report that a recorded command leaves here is kept as NAME.xml.
REPORT=junit.xml
# A sed script that the report passes through.
REPORT_FILTER=
REWRITES=()

trap 'cd / && rm -rf "$SCRATCH"' EXIT
mkdir -p "$SAMPLES" "$PROJECT"
cd "$PROJECT"
ulimit -c 0
export CI=true LANG=C.UTF-8 npm_config_loglevel=error
unset RUST_BACKTRACE PYTHONUNBUFFERED

# rewrite FROM TO: replace a path prefix in every sample. Longer ones go first.
rewrite() { REWRITES+=("$1" "$2"); }

rewrite "$PROJECT" /home/runner/work/app/app
rewrite "$SCRATCH" /home/runner/work/_temp
rewrite "$HOME/" /home/runner/

neutralise() {
    perl -e '
        my %to = @ARGV;
        my $from = join "|", map quotemeta, sort { length $b <=> length $a } keys %to;
        while (<STDIN>) {
            s/($from)/$to{$1}/g;
            s/\bhostname="[^"]*"/hostname="runner"/g;
            print;
        }' "${REWRITES[@]}"
}

# Actions stores a workflow command as a marker, without its properties and with its line breaks restored.
as_actions_stores_it() {
    perl -pe '
        $_ .= "\n" unless /\n\z/;
        if ($ENV{GITHUB_ACTIONS} && s/^\s*::(group|endgroup|error|warning|notice)(?: .*?)?::/##[$1]/) {
            s/%(0A|0D|25)/chr hex $1/ge;
        }'
}

# put FILE: write standard input to FILE, creating its folder.
put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }

# fresh: empty the project folder.
fresh() { find "$PROJECT" -mindepth 1 -delete; }

# record NAME COMMAND...: run COMMAND as a workflow step and keep its output.
record() {
    local name=$1 shown='' word
    shift
    for word; do
        [[ $word =~ ^[[:alnum:]_./:=,@%+-]+$ ]] || word=${word@Q}
        shown+=${shown:+ }$word
    done
    record_script "$name" "$shown"
}

# record_script NAME LINE: the same for a line of shell. Test programs that
# fail only on their first attempt remember it in a file named *.seen.
record_script() {
    local name=$1 line=$2 status
    [[ $name =~ ${ONLY:-.} ]] || return 0
    rm -f "$REPORT" "$SAMPLES/$name.xml" ./*.seen
    # The closing `exit` keeps bash alive to report a command killed by a signal.
    printf '%s\nexit\n' "$line" >"$SCRATCH/step.sh"
    {
        printf '##[group]Run %s\n%s\n##[endgroup]\n' "$line" "$line"
        bash -e "$SCRATCH/step.sh" </dev/null 2>&1 | as_actions_stores_it
        status=${PIPESTATUS[0]}
        ((status == 0)) || echo "##[error]Process completed with exit code $status."
    } | neutralise >"$SAMPLES/$name.log"
    [[ ! -s $REPORT ]] || sed "$REPORT_FILTER" "$REPORT" | neutralise >"$SAMPLES/$name.xml"
    echo "$TOOL/$name"
}

# use_python PACKAGE...: put a virtual environment with these packages on PATH.
use_python() {
    local neutral
    neutral=/opt/hostedtoolcache/Python/$(python3 -c 'import platform; print(platform.python_version())')/x64
    rewrite "$(python3 -c 'import sys; print(sys.base_prefix)')/lib/python" "$neutral/lib/python"
    rewrite "$(python3 -c 'import sys; print(sys.base_prefix)')/bin/python" "$neutral/bin/python"
    rewrite "$SCRATCH/venv" "$neutral"
    python3 -m venv "$SCRATCH/venv"
    PATH=$SCRATCH/venv/bin:$PATH
    (($# == 0)) || pip install --quiet "$@"
}

# use_npm PACKAGE...: install these packages into the project folder.
use_npm() {
    echo '{"name": "app", "version": "1.0.0", "private": true}' >package.json
    npm install --silent --no-audit --no-fund "$@"
    export npm_config_update_notifier=false
}
