import { serve } from "../shared/messages";
import { findPdfsInChromium } from "./chromium/find-pdfs";
import { openDoubts } from "./doubts";
import { findPdfsInFirefox } from "./firefox/find-pdfs";
import { followTabs } from "./follow-tabs";
import { createMenu } from "./menu";
import { onOfferTaken } from "./notify";
import { copyAreaOf, pageService } from "./pages";

const OFFERS = { doubts: openDoubts, rectangle: copyAreaOf, popup: () => chrome.action.openPopup() };

createMenu();
followTabs();
onOfferTaken((offer, tabId) => OFFERS[offer](tabId));
serve("background", pageService);
if (BROWSER === "firefox") findPdfsInFirefox();
else findPdfsInChromium();
