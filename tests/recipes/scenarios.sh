#!/usr/bin/env bash
# Records Robot Framework, behave and Bats. Needs python3 and bats on PATH.
source "$(dirname "$0")/lib.sh"

use_python robotframework behave
put cart.robot <<'END'
*** Test Cases ***
Logs An Error
    Log To Console    error: this one is expected
Adds Prices
    [Documentation]    Two items cost what each of them does, and nothing is added for the bag
    Should Be Equal As Integers    4    3
Names The Owner
    Evaluate    {}["customer"]
Waits For Stock
    [Timeout]    50ms
    Sleep    1s
END
record robot robot --output NONE --log NONE --report NONE cart.robot

put features/cart.feature <<'END'
Feature: Cart
  Scenario: Adding prices
    Then the total is 3

  Scenario: Naming the owner
    Then it has an owner
END
put features/steps/cart.py <<'END'
from behave import then


@then("the total is {wanted:d}")
def total(context, wanted):
    assert wanted == 4, "the total is 4"


@then("it has an owner")
def owner(context):
    return {}["customer"]
END
record behave behave

put cart.bats <<'END'
@test "logs an error" { echo "error: this one is expected"; }
@test "adds prices" {
  [ "$((1 + 2 + 1))" -eq 3 ]
}
@test "loads the rates" {
  cat rates.csv
}
END
record bats bats cart.bats

fresh
put suites/till.robot <<'END'
*** Settings ***
Suite Teardown    Fail    the till is still open

*** Test Cases ***
Opens
    No Operation
Loads The Rates
    Fail    Connection reset by peer
    [Teardown]    Fail    the ledger is still locked
END
put suites/cart.robot <<'END'
*** Test Cases ***
Adds The Prices Of Two Items And Charges Nothing For The Bag That Holds Them
    Should Be Equal    4    3
Checks The Receipt
    Run Keyword And Continue On Failure    Fail    no date
    Fail    no total
END
record robot-teardowns robot --output NONE --log NONE --report NONE suites
record robot-nested robot --output NONE --log NONE --report NONE --suite cart suites
put plain.robot <<'END'
*** Test Cases ***
Opens The Till
    Fail    the till is locked
Reads The Ledger
    [Setup]    Fail    the ledger is missing
    No Operation
Closes The Till
    Fail    the drawer is open
    [Teardown]    Fail    Connection reset by peer
END
record robot-plain robot --xunit junit.xml --log NONE --report NONE plain.robot

printf 'Feature: Rates\n  Scenario: Loading\n    Then the rates load\n' | put features/rates.feature
put features/steps/rates.py <<'END'
from behave import then


@then("the rates load")
def load(context):
    raise ConnectionResetError(104, "Connection reset by peer")
END
printf 'def after_scenario(context, scenario):\n    {}["till"]\n' >features/environment.py
record behave-hook behave
