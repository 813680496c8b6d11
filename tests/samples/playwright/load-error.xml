<testsuites id="" name="" tests="0" failures="0" skipped="0" errors="0" time="0.21409400000000006">
</testsuites>