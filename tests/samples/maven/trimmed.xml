<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.CartTest" time="0.417" tests="4" errors="1" skipped="0" failures="1">
  <testcase name="logsError" classname="com.example.CartTest" time="0.086">
    <system-err><![CDATA[ERROR this one is expected
]]></system-err>
  </testcase>
  <testcase name="parsesQuantity(String)[1]" classname="com.example.CartTest" time="0.043"/>
  <testcase name="parsesQuantity(String)[2]" classname="com.example.CartTest" time="0.038">
    <error message="bad quantity" type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException: bad quantity
	at com.example.CartTest.parsesQuantity(CartTest.java:23)
Caused by: java.lang.NumberFormatException: For input string: "two"
	at com.example.CartTest.parsesQuantity(CartTest.java:23)
]]></error>
  </testcase>
  <testcase name="addsPrices" classname="com.example.CartTest" time="0.01">
    <failure message="expected: &lt;3&gt; but was: &lt;4&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <3> but was: <4>
	at com.example.CartTest.addsPrices(CartTest.java:17)
]]></failure>
  </testcase>
</testsuite>