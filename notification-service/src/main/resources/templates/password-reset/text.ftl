<#import "/parts/text.ftl" as layout>
<@layout.page>
${t("password-reset.text")} ${t("password-reset.choose")}:

${link}

${t("password-reset.minute" + (minutes == 1)?then("", "s"), minutes)} ${t("password-reset.private")}

${t("password-reset.not-you")}
</@layout.page>
