#!/usr/bin/env bash
# Records Julia's Test. Needs julia on PATH.
source "$(dirname "$0")/lib.sh"

rewrite "$(julia -e 'print(dirname(Sys.BINDIR))')" /opt/hostedtoolcache/julia
put src/cart.jl <<'END'
total(prices) = sum(prices) + 1
quantity(text) = throw(ArgumentError("bad quantity: $text"))
END
put test/runtests.jl <<'END'
using Test
include("../src/cart.jl")

@testset "cart" begin
    @testset "adds prices" begin
        @test total([1, 2]) == 3
        @test_broken total([0]) == 0
    end
    @testset "parses the quantity" begin
        @test quantity("two") == 2
    end
    @testset "loads the rates" begin
        Dict()["today"]
    end
end
END
record failures julia test/runtests.jl

put test/logs.jl <<'END'
using Test

@testset "rates" begin
    @test error("Connection reset by peer")
    @test_logs (:warn, "stale") 1 + 1
end
END
record logs julia test/logs.jl
