#!/usr/bin/env bash
# Records Gradle with JUnit 4. Needs gradle and a JDK on PATH, and the JUnit and
# Hamcrest jars under $JARS, or else /usr/share/java (Debian: junit4).
source "$(dirname "$0")/lib.sh"

export GRADLE_USER_HOME=$SCRATCH/gradle JARS=${JARS:-/usr/share/java}
put "$GRADLE_USER_HOME/gradle.properties" <<'END'
org.gradle.daemon=false
org.gradle.console=plain
org.gradle.welcome=never
END
echo 'rootProject.name = "app"' >settings.gradle
put build.gradle <<'END'
plugins { id "java" }

dependencies {
    testImplementation files("$System.env.JARS/junit4.jar", "$System.env.JARS/hamcrest.jar")
}

test {
    if (project.hasProperty("full")) {
        testLogging {
            events "passed", "failed", "standardError"
            exceptionFormat = "full"
        }
    }
}
END
put src/main/java/com/example/Cart.java <<'END'
package com.example;

class Cart {
    static int total(int a, int b) {
        return a + b + 1;
    }

    static int quantity(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalStateException("bad quantity", e);
        }
    }
}
END
put src/test/java/com/example/CartTest.java <<'END'
package com.example;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CartTest {
    @Test
    public void logsError() {
        System.err.println("ERROR this one is expected");
    }

    @Test
    public void addsPrices() {
        assertEquals(3, Cart.total(1, 2));
    }

    @Test
    public void parsesQuantity() {
        Cart.quantity("two");
    }
}
END
REPORT=build/test-results/test/TEST-com.example.CartTest.xml
record failures gradle test
record failures-full gradle test -Pfull
put src/test/java/com/example/DeathTest.java <<'END'
package com.example;

public class DeathTest {
    @org.junit.Test
    public void killed() throws Exception {
        new ProcessBuilder("kill", "-KILL", "" + ProcessHandle.current().pid()).start().waitFor();
    }
}
END
cat >>build.gradle <<'END'

tasks.register("report", Exec) { commandLine "sh", "-c", 'kill -SEGV $$' }
tasks.register("upload", Exec) { commandLine "sh", "-c", "echo 'error: cannot read shop.conf'; exit 2" }
END
REPORT=build/test-results/test/TEST-com.example.DeathTest.xml
record executor-killed gradle test --tests DeathTest
record several-tasks gradle --continue report upload test --tests CartTest
put src/main/java/com/example/Price.java <<'END'
package com.example;

class Price {
    int rate = "ten";
    int net = discount(rate);
}
END
record compile-error gradle test
