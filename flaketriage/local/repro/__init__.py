"""The parts of `flaketriage repro`. Each module builds on those before it.

probe/      runs inside the project's own Python: seeds, order and delays
seeds       hands a seed to the tool that it is for
load        starves or pauses a command
launch      turns a condition into a process, and ends all that it started
replay      spells a condition as a command line, and reads it back
clues       is what CI's log says of the failure
trials      runs the command once under a condition, within the budget
readiness   says at once if the failure cannot happen here
orders      suggests orders of tests
sites       suggests delays
shrinking   finds the smallest condition that works, and confirms it
search      goes through the stages, cheapest first
    time_limits tells a race from a test that is merely timed
"""
