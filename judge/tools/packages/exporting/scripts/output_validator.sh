#!/bin/sh
# Calls a checker or an interactor in its own convention, and rules as the ICPC's format wants.
#
#     run INPUT ANSWER FEEDBACK/ [WORTH FULL_SCORE ACCEPTS [FLAG...]]
#
# The helper's score over FULL_SCORE is the share, and that times WORTH is the case's points. With a
# WORTH of - there are no points, and with a FULL_SCORE of - a score.txt counts for nothing. ACCEPTS
# says which shares pass: only a "full" one, any "part" above 0, or "any" at all. DOMjudge gives
# none of these.

here=$(cd "$(dirname "$0")" && pwd)
convention=@@convention roles="@@roles" trusts_answer=@@trusts_answer
export PYTHONUTF8=1 PYTHONHASHSEED=0
@@helpers

absolute() { (cd "$(dirname "$1")" && printf %s/%s "$PWD" "$(basename "$1")"); }
input=$(absolute "$1") answer=$(absolute "$2") feedback=$(absolute "$3")
shift 3
[ $# -gt 0 ] || set -- @@usual_flags
worth=$1 full_score=$2 accepts=$3
shift 3
for flag; do  # each has its spaces escaped
    shift
    set -- "$@" "$(printf %b "$flag")"
done

message=$feedback/judgemessage.txt work=$feedback/work output=$feedback/work/output
mkdir "$work" && cd "$work" || exit
trap 'rm -rf "$work"' EXIT
ln -s "$here/own" own  # where C++'s __FILE__ points

# Ends with the verdict on an output that the helper has accepted with this score, out of that.
rule() {
    LC_ALL=C awk -v score="$1" -v most="$2" -v worth="$worth" -v accepts="$accepts" \
        -v file="$feedback/score.txt" 'BEGIN {
        if (score !~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/) exit 1
        share = score / most
        if (share > 1 - 1e-9 && share < 1 + 1e-9) share = 1
        if (accepts != "any" && (share < 0 || share > 1)) exit 1
        if ((accepts == "full" && share < 1) || (accepts == "part" && share == 0)) exit 43
        if (worth != "-") printf "%.9f\n", worth * share > file
        exit 42
    }'
    exit
}

# Each of these two takes the helper's exit status, and returns only if that is a plain yes.
rule_as_icpc() {
    cat "$work/judgemessage.txt" >>"$message" 2>/dev/null
    cp "$work/teammessage.txt" "$feedback" 2>/dev/null
    [ "$1" -eq 42 ] || exit "$1"
    [ -f "$work/score_multiplier.txt" ] && rule "$(tr -d ' \r\n' <"$work/score_multiplier.txt")" 1
    [ -f "$work/score.txt" ] && [ "$full_score" != - ] &&
        rule "$(tr -d ' \r\n' <"$work/score.txt")" "$full_score"
}

rule_as_testlib() {
    # _pc(K) exits with K, so only its words tell it. It has no agreed worth.
    grep -av '^ok ' "$message" | grep -aqE '^partially correct|partially correct \(-?[0-9]+\)' &&
        exit 43
    case $1 in
        0) ;;
        1 | 2 | 8) exit 43 ;;
        7) rule "$(awk '$1 == "points" { last = $2 } END { print last }' "$message")" "$full_score" ;;
        *) exit 1 ;;
    esac
}

has_same_words() {
    LC_ALL=C awk -v fold=@@fold -v absolute=@@absolute -v relative=@@relative '
        function size(x) { return x < 0 ? -x : x }
        function is_number(x) { return x ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ }
        { sub(/\r$/, ""); if (fold) $0 = tolower($0) }
        NR == FNR { for (i = 1; i <= NF; i++) wanted[++total] = $i; next }
        {
            for (i = 1; i <= NF; i++) {
                if ($i "" == wanted[++seen] "") continue
                error = size($i - wanted[seen])
                is_near = error <= absolute || (relative >= 0 && error <= relative * size(wanted[seen]))
                if (!is_near || !is_number($i) || !is_number(wanted[seen])) is_wrong = 1
            }
        }
        END { exit is_wrong || seen != total }' "$answer" "$output"
}

if [ "$roles" = checker ]; then
    cat >"$output"
elif [ "$convention" = icpc ]; then
    (export SILENCE_STATUS=43 && interactor "$input" "$answer" "$work/" "$@" 2>"$message")
    rule_as_icpc $?
    rule 1 1
else
    : >"$output"
    (export SILENCE_STATUS=1 && interactor "$@" "$input" "$output" "$answer" 2>"$message")
    rule_as_testlib $?
fi

if [ "$roles" = interactor ]; then  # with no checker, its log is compared with the answer
    [ -s "$output" ] && [ -s "$answer" ] && ! has_same_words && exit 43
elif $trusts_answer && cmp -s "$output" "$answer"; then
    rule 1 1
elif [ "$convention" = icpc ]; then
    checker "$input" "$answer" "$work/" "$@" <"$output" >"$message" 2>&1
    rule_as_icpc $?
else
    checker "$@" "$input" "$output" "$answer" </dev/null >"$message" 2>&1
    rule_as_testlib $?
fi
rule 1 1
