#!/usr/bin/env bash
# Records Maven Surefire with JUnit 5. Needs mvn 3.9 and a JDK (17 or later) on
# PATH. Set MAVEN_FLAGS=--offline to use only the local repository.
source "$(dirname "$0")/lib.sh"

# Surefire dumps every system property into its report. They describe the
# recording machine and outweigh the rest, so the report is kept without them.
REPORT_FILTER='/<properties>/,/<\/properties>/d'

printf '%s\n' --no-transfer-progress ${MAVEN_FLAGS:-} | put .mvn/maven.config
put pom.xml <<'END'
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>app</artifactId>
  <version>1.0</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.11.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
    </plugins>
  </build>
</project>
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

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartTest {
    @Test
    void logsError() {
        System.err.println("ERROR this one is expected");
    }

    @Test
    void addsPrices() {
        assertEquals(3, Cart.total(1, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "two"})
    void parsesQuantity(String text) {
        Cart.quantity(text);
    }
}
END
put src/test/java/com/example/RetryTest.java <<'END'
package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RetryTest {
    static int attempts;

    @Test
    void secondTry() throws Exception {
        if (attempts++ == 0) throw new java.io.IOException("peer closed the connection");
    }

    @Test
    void never() {
        assertEquals(5, 2 + 2);
    }
}
END
put src/test/java/com/example/CrashTest.java <<'END'
package com.example;

class CrashTest {
    @org.junit.jupiter.api.Test
    void halts() {
        Runtime.getRuntime().halt(3);
    }
}
END
REPORT=target/surefire-reports/TEST-com.example.CartTest.xml
record failures mvn -B test -Dtest=CartTest
REPORT=target/surefire-reports/TEST-com.example.RetryTest.xml
record rerun mvn -B test -Dtest=RetryTest -Dsurefire.rerunFailingTestsCount=1
record rerun-passes mvn -B test -Dtest=RetryTest#secondTry -Dsurefire.rerunFailingTestsCount=1
record fork-crash mvn -B test -Dtest=CrashTest
put src/test/java/com/example/DeathTest.java <<'END'
package com.example;

import org.junit.jupiter.api.Test;

class DeathTest {
    @Test
    void killed() throws Exception {
        new ProcessBuilder("kill", "-KILL", "" + ProcessHandle.current().pid()).start().waitFor();
    }

    @Test
    void hangs() throws Exception {
        Thread.sleep(60_000);
    }
}
END
record fork-killed mvn -B test -Dtest=DeathTest#killed,CartTest#addsPrices -DreuseForks=false
record fork-timeout mvn -B test -Dtest=DeathTest#hangs -Dsurefire.timeout=4
record fork-unborn mvn -B test -Dtest=CartTest -DargLine=-Xnonsense
put src/test/java/com/example/FieldsTest.java <<'END'
package com.example;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class FieldsTest {
    @AfterEach
    void closeTill(TestInfo test) {
        if (test.getDisplayName().startsWith("counts")) throw new IllegalStateException("drawer is still open");
    }

    @Test
    void counts() {
        assertEquals(5, 2 + 2);
    }

    @Test
    void checksEveryField() {
        assertAll(() -> assertEquals("milk", "tea"), () -> assertTrue(false, "not paid"));
    }
}
END
REPORT=target/surefire-reports/TEST-com.example.FieldsTest.xml
record two-in-one mvn -B test -Dtest=FieldsTest
REPORT=target/surefire-reports/TEST-com.example.CartTest.xml
record trimmed mvn -B test -Dtest=CartTest -DtrimStackTrace=true
put Fault.java <<'END'
class Fault {
    public static void main(String[] arguments) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((sun.misc.Unsafe) field.get(null)).putAddress(0, 0);
    }
}
END
javac -XDignore.symbol.file Fault.java
record jvm-fault java Fault
put src/main/java/com/example/Price.java <<'END'
package com.example;

class Price {
    int rate = "ten";
    int net = discount(rate);
}
END
record compile-error mvn -B test
