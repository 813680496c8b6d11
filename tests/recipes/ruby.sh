#!/usr/bin/env bash
# Records RSpec, Minitest and test-unit. Needs ruby and rspec on PATH, with the minitest, test-unit and
# rspec_junit_formatter gems.
source "$(dirname "$0")/lib.sh"

put lib/cart.rb <<'END'
module Cart
  def self.total(prices) = prices.sum + 1

  def self.quantity(text)
    raise ArgumentError, "bad quantity: #{text}"
  end
end
END
put spec/cart_spec.rb <<'END'
require "cart"

RSpec.describe Cart do
  it("logs an error") { warn "error: this one is expected" }

  it "adds prices" do
    expect(Cart.total([1, 2])).to eq(3)
  end

  context "with words" do
    it "parses the quantity" do
      Cart.quantity("two")
    end
  end

  it "prints a receipt", :aggregate_failures do
    expect("net").to include("tax")
    expect([]).not_to be_empty
  end

  it "gives a discount"
end
END
echo 'require "payments"' >spec/broken_spec.rb
junit=(--format RspecJunitFormatter --out junit.xml)
record rspec rspec spec/cart_spec.rb --format progress "${junit[@]}"
record rspec-documentation rspec spec/cart_spec.rb --format documentation
record rspec-load-error rspec spec/broken_spec.rb

put test/cart_test.rb <<'END'
require "minitest/autorun"
require "cart"

class CartTest < Minitest::Test
  def test_logs_error
    warn "error: this one is expected"
  end

  def test_total
    assert_equal 3, Cart.total([1, 2])
  end

  def test_quantity
    Cart.quantity("two")
  end
end
END
record minitest ruby -Ilib test/cart_test.rb --seed 1
record minitest-verbose ruby -Ilib test/cart_test.rb --seed 1 -v

put test/cart_spec.rb <<'END'
require "minitest/autorun"
require "cart"

describe Cart, "with words" do
  it("parses the quantity") { Cart.quantity("two") }
  it("gives a discount") { skip }
end
END
record minitest-spec ruby -Ilib test/cart_spec.rb --seed 1 -v
sed 's,minitest/autorun,test/unit,; s/Minitest::Test/Test::Unit::TestCase/' test/cart_test.rb >test/unit_test.rb
record test-unit ruby -Ilib test/unit_test.rb
