<#macro counts title prefix figures>

${t(title)}:
<#list figures as name, count>
  ${t(prefix + name)}: ${locale.number(count)}
<#else>
  ${t("daily-summary.none")}
</#list>
</#macro>
${t("daily-summary.period", locale.time(from), locale.time(until))}
<#if attention?has_content><@counts "daily-summary.attention" "attention." attention/></#if>
<@counts "daily-summary.orders" "status." orders/>
<#list sales>

${t("daily-summary.sales")}:
<#items as currency, total>
  ${locale.money(total, currency)}
</#items>
</#list>
<@counts "daily-summary.mails" "status." mails/>
