<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.RetryTest" time="0.016" tests="1" errors="0" skipped="0" failures="0">
  <testcase name="secondTry" classname="com.example.RetryTest" time="0.004">
    <flakyError message="peer closed the connection" type="java.io.IOException">
      <stackTrace><![CDATA[java.io.IOException: peer closed the connection
	at com.example.RetryTest.secondTry(RetryTest.java:12)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></stackTrace>
    </flakyError>
  </testcase>
</testsuite>