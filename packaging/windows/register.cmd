@echo off
rem Opens .ttgame files with the program in this folder, for you alone. /remove undoes it.
setlocal
set "classes=HKCU\Software\Classes"
if /i "%~1"=="/remove" (
    reg delete "%classes%\.ttgame" /f
    reg delete "%classes%\TabletopAssistant.Game" /f
    exit /b
)
set "program=%~dp0Tabletop Assistant.exe"
reg add "%classes%\.ttgame" /ve /d TabletopAssistant.Game /f
reg add "%classes%\TabletopAssistant.Game" /ve /d "Tabletop Assistant game" /f
reg add "%classes%\TabletopAssistant.Game\DefaultIcon" /ve /d "%program%,0" /f
reg add "%classes%\TabletopAssistant.Game\shell\open\command" /ve /d "\"%program%\" \"%%1\"" /f
