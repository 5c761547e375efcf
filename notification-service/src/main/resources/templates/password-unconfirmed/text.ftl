<#import "/parts/text.ftl" as layout>
<@layout.page>
${t("password-unconfirmed.text", email, locale.time(time))}

${t("password-unconfirmed.you")}

${t("password-unconfirmed.not-you")}
</@layout.page>
