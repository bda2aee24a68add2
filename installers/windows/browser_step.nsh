; The last screen. No browser lets a program add an extension, so it shows the user how.
!include nsDialogs.nsh

Var ForFirefox
Var Address
Var SecondStep
Var Picture
Var Bitmap
Var ThirdStep
Var Path

Function ShowBrowserStep
  ${If} $IsUpgrade == ""
    !insertmacro MUI_HEADER_TEXT "$(Installed)" "$(OneStepLeft)"
  ${Else}
    !insertmacro MUI_HEADER_TEXT "$(Upgraded)" "$(RestartBrowser)"
  ${EndIf}
  InitPluginsDir
  File "/oname=$PLUGINSDIR\chromium.bmp" "${PARTS}/chromium.bmp"
  File "/oname=$PLUGINSDIR\firefox.bmp" "${PARTS}/firefox.bmp"
  nsDialogs::Create 1018
  Pop $0

  ${NSD_CreateFirstRadioButton} 0 0 110u 11u "$(Chromiums)"
  Pop $1
  ${NSD_Check} $1
  ${NSD_OnClick} $1 ShowSteps
  ${NSD_CreateAdditionalRadioButton} 115u 0 60u 11u "&Firefox"
  Pop $ForFirefox
  ${NSD_OnClick} $ForFirefox ShowSteps

  ${NSD_CreateLabel} 0 15u 100% 9u "$(FirstStep)"
  Pop $0
  ${NSD_CreateText} 9u 25u 205u 12u ""
  Pop $Address
  ${NSD_Edit_SetReadOnly} $Address 1
  ${NSD_CreateButton} 219u 24u 80u 14u "$(CopyAddress)"
  Pop $0
  ${NSD_OnClick} $0 CopyAddress

  ${NSD_CreateLabel} 0 42u 100% 9u ""
  Pop $SecondStep
  ${NSD_CreateBitmap} 9u 53u 290u 46u ""
  Pop $Picture

  ${NSD_CreateLabel} 0 103u 100% 9u ""
  Pop $ThirdStep
  ${NSD_CreateText} 9u 113u 205u 12u ""
  Pop $Path
  ${NSD_Edit_SetReadOnly} $Path 1
  ${NSD_CreateButton} 219u 112u 80u 14u "$(CopyPath)"
  Pop $0
  ${NSD_OnClick} $0 CopyPath
  ${NSD_CreateLabel} 0 130u 100% 9u "$(Afterwards)"
  Pop $0

  Push $1
  Call ShowSteps
  nsDialogs::Show
FunctionEnd

!macro Steps address second picture third path
  ${NSD_SetText} $Address "${address}"
  ${NSD_SetText} $SecondStep "${second}"
  ${NSD_SetStretchedBitmap} $Picture "$PLUGINSDIR\${picture}.bmp" $Bitmap
  ${NSD_SetText} $ThirdStep "${third}"
  ${NSD_SetText} $Path "${path}"
!macroend

Function ShowSteps
  Pop $0
  ${If} $0 == $ForFirefox
    !insertmacro Steps "about:debugging#/runtime/this-firefox" "$(LoadAddOn)" firefox "$(PickFile)" \
      "${EXTENSION}\Clearcopy for Firefox ${VERSION}.xpi"
  ${Else}
    !insertmacro Steps "chrome://extensions" "$(LoadUnpacked)" chromium "$(PickFolder)" "${EXTENSION}"
  ${EndIf}
FunctionEnd

!macro CopyFrom field
  Pop $0
  SendMessage ${field} ${EM_SETSEL} 0 -1
  SendMessage ${field} ${WM_COPY} 0 0
!macroend

Function CopyAddress
  !insertmacro CopyFrom $Address
FunctionEnd

Function CopyPath
  !insertmacro CopyFrom $Path
FunctionEnd
