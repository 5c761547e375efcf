<#import "/parts/html.ftlh" as layout>
<@layout.page title=t("password-reset.title") preview=t("password-reset.choose")>
<p>${t("password-reset.text")}</p>
<@layout.button link t("password-reset.choose")/>
<p>${t("password-reset.minute" + (minutes == 1)?then("", "s"), minutes)} ${t("password-reset.private")}</p>
<p>${t("password-reset.not-you")}</p>
<p style="margin-bottom:0;font-size:13px;color:#6b645a">${t("password-reset.copy")}<br>
<span style="word-break:break-all">${link}</span></p>
</@layout.page>
