; Installs Clearcopy for one user. setup.py gives VERSION, PARTS, KILOBYTES, COMPRESSOR and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor ${COMPRESSOR}
Name Clearcopy
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Clearcopy"
BrandingText "Clearcopy ${VERSION}"
ShowInstDetails nevershow
ShowUninstDetails nevershow
SetFont "Segoe UI" 10
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Clearcopy
VIAddVersionKey /LANG=0 FileDescription "Clearcopy Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "GNU AGPL, version 3"

!include MUI2.nsh
!include WinVer.nsh

!define INSTALLED_APP "Software\Microsoft\Windows\CurrentVersion\Uninstall\Clearcopy"
!define UNINSTALLER "$INSTDIR\Uninstall Clearcopy.exe"
!define DATA "$LOCALAPPDATA\clearcopy"
!define EXTENSION "$PROFILE\Clearcopy extension"
; That folder is on every user's PATH already.
!define COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\clearcopy.exe"

; Each installation gets a new folder, since Windows replaces no file that a browser's host is running.
Var Folder
Var IsUpgrade

!include browser_step.nsh

!define MUI_ICON "${PARTS}/program/clearcopy.ico"
!define MUI_UNICON "${MUI_ICON}"
!insertmacro MUI_PAGE_INSTFILES
Page custom ShowBrowserStep
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!include phrases.nsh
UninstallText "$(Removal)"

!macro StopHosts
  nsExec::Exec '"$SYSDIR\taskkill.exe" /F /IM clearcopy-host.exe'
  Pop $0
!macroend

; A worker ends a moment after its host. What is still in use after five seconds goes with the next run.
!macro RemoveFoldersBut kept
  FindFirst $1 $2 "$INSTDIR\app-*"
  ${DoWhile} $2 != ""
    ${If} "$INSTDIR\$2" != "${kept}"
      ${For} $3 1 5
        RMDir /r "$INSTDIR\$2"
        ${IfNot} ${FileExists} "$INSTDIR\$2"
          ${Break}
        ${EndIf}
        Sleep 1000
      ${Next}
    ${EndIf}
    FindNext $1 $2
  ${Loop}
  FindClose $1
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  ; A second double click would remove the folder that the first is filling.
  System::Call 'kernel32::CreateMutex(p 0, i 0, t "Clearcopy-Setup") p ?e'
  Pop $0
  ${If} $0 = 183
    Abort
  ${EndIf}
  ReadRegStr $IsUpgrade HKCU "${INSTALLED_APP}" DisplayVersion
  StrCpy $0 0
  ${Do}
    IntOp $0 $0 + 1
    StrCpy $Folder "$INSTDIR\app-$0"
  ${LoopWhile} ${FileExists} $Folder
FunctionEnd

Function RemoveNewFolder
  SetOutPath $TEMP
  RMDir /r $Folder
  RMDir $INSTDIR
FunctionEnd

Section
  SetDetailsPrint textonly
  DetailPrint "$(Copying)"
  SetDetailsPrint none
  SetOutPath $Folder
  File /r "${PARTS}/program/*"

  SetDetailsPrint textonly
  DetailPrint "$(Trying)"
  SetDetailsPrint none
  nsExec::ExecToStack '"$Folder\python.exe" -m clearcopy.maintenance.windows_setup $(Language) "${COMMAND}"'
  Pop $0
  Pop $1
  ${If} $0 != 0
    Call RemoveNewFolder
    MessageBox MB_ICONSTOP "$(Failed)$\n$\n$1" /SD IDOK
    SetErrorLevel 1
    Quit
  ${EndIf}

  WriteUninstaller "${UNINSTALLER}"
  WriteRegStr HKCU "${INSTALLED_APP}" DisplayName Clearcopy
  WriteRegStr HKCU "${INSTALLED_APP}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${INSTALLED_APP}" DisplayIcon "$Folder\clearcopy.ico"
  WriteRegStr HKCU "${INSTALLED_APP}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${INSTALLED_APP}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${INSTALLED_APP}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${INSTALLED_APP}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${INSTALLED_APP}" NoModify 1
  WriteRegDWORD HKCU "${INSTALLED_APP}" NoRepair 1

  ; An open browser starts the new host at its next copy.
  !insertmacro StopHosts
  !insertmacro RemoveFoldersBut $Folder
  ; What install.ps1 installed.
  RMDir /r "${DATA}\program"
  SetAutoClose true
SectionEnd

; It runs no Python, which may be what is broken.
Section Uninstall
  DeleteRegKey HKCU "Software\Chromium\NativeMessagingHosts\clearcopy"
  DeleteRegKey HKCU "Software\Google\Chrome\NativeMessagingHosts\clearcopy"
  DeleteRegKey HKCU "Software\BraveSoftware\Brave-Browser\NativeMessagingHosts\clearcopy"
  DeleteRegKey HKCU "Software\Microsoft\Edge\NativeMessagingHosts\clearcopy"
  DeleteRegKey HKCU "Software\Mozilla\NativeMessagingHosts\clearcopy"
  !insertmacro StopHosts
  !insertmacro RemoveFoldersBut ""
  Delete "${COMMAND}"
  Delete "${COMMAND}.deleteme"
  RMDir /r "${EXTENSION}"
  RMDir /r "${DATA}\browsers"
  RMDir /r "${DATA}\tessdata"
  RMDir /r "${DATA}\Cache"
  ; It stays if it holds corrections.
  RMDir "${DATA}"
  Delete "${UNINSTALLER}"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${INSTALLED_APP}"
SectionEnd
