@echo off
rem Starts Rowcall on Windows.
setlocal
set "ROWCALL_JAVA=java"
if defined JAVA_HOME set "ROWCALL_JAVA=%JAVA_HOME%\bin\java.exe"
"%ROWCALL_JAVA%" -XX:+UseSerialGC -Xmn48m -Xms128m -XX:-UsePerfData -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=30000 -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000 --add-opens=java.base/java.nio=ALL-UNNAMED %ROWCALL_JAVA_OPTIONS% -cp "%~dp0..\lib\*" dev.rowcall.internal.cli.Main %*
exit /b %ERRORLEVEL%
