#!/usr/bin/env bash
# Records ExUnit. Needs elixir on PATH.
source "$(dirname "$0")/lib.sh"

put cart_test.exs <<'END'
ExUnit.start(seed: 0)

defmodule Cart do
  def quantity(text), do: raise(ArgumentError, "bad quantity: #{text}")
end

defmodule CartTest do
  use ExUnit.Case
  test "adds prices", do: assert(Enum.sum([1, 2, 1]) == 3)
  test "parses the quantity", do: assert(Cart.quantity("two"))
  test "calls the till", do: GenServer.call(:till, :open)
  @tag timeout: 50
  test "waits for stock", do: Process.sleep(500)
end

defmodule LedgerTest do
  use ExUnit.Case
  setup_all do: raise("database is not ready")
  test "opens", do: :ok
end
END
record failures elixir cart_test.exs
