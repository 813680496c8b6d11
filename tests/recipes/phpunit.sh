#!/usr/bin/env bash
# Records PHPUnit. Needs phpunit on PATH.
source "$(dirname "$0")/lib.sh"

put src/cart.php <<'END'
<?php
function total(array $prices): int
{
    return array_sum($prices) + 1;
}

function quantity(string $text): int
{
    throw new InvalidArgumentException("bad quantity: $text");
}
END
put tests/CartTest.php <<'END'
<?php
require __DIR__ . '/../src/cart.php';

final class CartTest extends PHPUnit\Framework\TestCase
{
    public function testLogsError(): void
    {
        error_log('error: this one is expected');
        $this->assertTrue(true);
    }

    public function testTotal(): void
    {
        $this->assertSame(3, total([1, 2]));
    }

    public function testQuantity(): void
    {
        quantity('two');
    }

    /** @dataProvider labels */
    public function testLabel(string $label): void
    {
        $this->assertEquals('net', $label);
    }

    public static function labels(): array
    {
        return ['plain' => ['net'], 'with tax' => ['gross']];
    }
}
END
record failures phpunit tests --log-junit junit.xml
