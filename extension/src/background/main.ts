import type { BackgroundService } from "../shared/messaging/background-service";
import { type Served, serve } from "../shared/messaging/calls";
import type { Offer } from "../shared/notice";
import { copyAreaOf } from "./area/copy-area";
import { areaService } from "./area/mark-area";
import { copyStretches, readLastAgain } from "./copy/requested-copy";
import { doubtsService, openDoubts } from "./doubts/service";
import { mendingService, openMending } from "./mending/service";
import { createMenu } from "./menu/context-menu";
import { onOfferTaken } from "./notices/notify";
import { followAnnouncedPdfs } from "./pdfs/announced-pdfs";
import { findPdfsInChromium } from "./pdfs/chromium/find-pdfs";
import { findPdfsInFirefox } from "./pdfs/firefox/find-pdfs";
import { stayAliveWhilePdfsShow } from "./pdfs/registry";
import { popupService } from "./popup/service";
import { openReadable, readableService } from "./readable/service";
import { setupService, welcomeNewUsers } from "./setup/service";
import { copyAnnounced, followTabs } from "./tabs/follow-tabs";

const OFFERS: Record<Offer["action"], (tabId: number, offer: Offer) => unknown> = {
  doubts: openDoubts,
  mending: openMending,
  whole: () => readLastAgain({ whole: true }),
  rectangle: copyAreaOf,
  readable: (tabId) => openReadable(tabId),
  setup: () => chrome.tabs.create({ url: "setup.html" }),
  language: (_, { language = "" }) => chrome.tabs.create({ url: `setup.html?language=${language}` }),
  popup: () => chrome.action.openPopup(),
};

const service: Served<BackgroundService> = {
  ...areaService,
  ...doubtsService,
  ...mendingService,
  ...popupService,
  ...readableService,
  ...setupService,
};

stayAliveWhilePdfsShow();
createMenu();
followAnnouncedPdfs((pdf) => (pdf.viewer.stretches ? copyStretches(pdf) : copyAnnounced(pdf.viewer.tabId)));
followTabs();
welcomeNewUsers();
onOfferTaken((offer, tabId) => OFFERS[offer.action](tabId, offer));
serve("background", service);
if (BROWSER === "firefox") findPdfsInFirefox();
else findPdfsInChromium();
