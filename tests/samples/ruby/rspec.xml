<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="5" skipped="1" failures="3" errors="0" time="0.052434" timestamp="2026-12-25T13:08:36+00:00" hostname="runner">
<properties>
<property name="seed" value="62019"/>
</properties>
<testcase classname="spec.cart_spec" name="Cart logs an error" file="./spec/cart_spec.rb" time="0.000159"></testcase>
<testcase classname="spec.cart_spec" name="Cart adds prices" file="./spec/cart_spec.rb" time="0.039192"><failure message="
expected: 3
     got: 4

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: expect(Cart.total([1, 2])).to eq(3)

  expected: 3
       got: 4

  (compared using ==)
./spec/cart_spec.rb:7:in `block (2 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart prints a receipt" file="./spec/cart_spec.rb" time="0.010008"><failure message="RSpec::Expectations::MultipleExpectationsNotMetError" type="RSpec::Expectations::MultipleExpectationsNotMetError">
</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart gives a discount" file="./spec/cart_spec.rb" time="0.000021"><skipped/></testcase>
<testcase classname="spec.cart_spec" name="Cart with words parses the quantity" file="./spec/cart_spec.rb" time="0.000206"><failure message="bad quantity: two" type="ArgumentError">Failure/Error: raise ArgumentError, &quot;bad quantity: #{text}&quot;

ArgumentError:
  bad quantity: two
./lib/cart.rb:5:in `quantity&apos;
./spec/cart_spec.rb:12:in `block (3 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
</testsuite>
